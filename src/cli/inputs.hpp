#pragma once

#include "cli/settings/configuration.hpp"
#include "map/world.hpp"

namespace tilec {

struct Input {
    Path file;                      // Normal.
    std::string shown;              // As the user would name it.
    Path relative;                  // From the folder that all inputs share; an output folder mirrors this.
    bool is_named = true;           // Not just found in a folder.
    std::optional<Path> stored_at;  // Where its bytes are, if not in `file`: another version of it.
};

struct WorldInput {
    Input input;
    std::optional<MapWorld> world;
    std::optional<Finding> failure;
};

struct Inputs {
    std::vector<Input> maps;  // Each once, in the order given; a folder's by name.
    std::vector<WorldInput> worlds;
    bool is_one_file = false;
};

// Searches folders and opens worlds. `skipped` is a folder not to search: the output's.
// Throws a UsageError for bad settings.
Inputs find_inputs(std::span<const std::string> paths, Configuration& configuration,
                   const std::optional<Path>& skipped = {});

}  // namespace tilec
