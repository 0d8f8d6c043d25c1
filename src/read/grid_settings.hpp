#pragma once

#include <map>
#include <string>

namespace tilec {

// What a text grid does not say about itself.
struct GridSettings {
    std::map<char, std::string> legend;  // From a character to a role's name or "empty", over the default legend.
    int tile_size = 32;
};

}  // namespace tilec
