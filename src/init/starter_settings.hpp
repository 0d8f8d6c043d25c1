#pragma once

#include "init/survey.hpp"

namespace tilec {

// The tilec.toml that `tilec init` writes.
struct StarterSettings {
    std::string text;
    std::size_t guesses = 0;
    std::vector<std::string> summary;  // Lines for the terminal: the guesses, what is missing, and how the trials went.
};

StarterSettings starter_settings(Workspace& workspace, const Survey& survey);

}  // namespace tilec
