#pragma once

#include <map>
#include <string>
#include <vector>

namespace tilec {

// What a text grid does not say about itself.
struct GridSettings {
    std::map<char, std::string> legend;  // From a character to a role's name or "empty", over the default legend.
    int tile_size = 32;
};

struct LegendEntry {
    char character;
    std::string role;

    bool is_empty() const { return role == "empty"; }
};

// The default legend with the settings laid over it. The default characters come first, always in one order, so that
// their tiles keep their ids.
std::vector<LegendEntry> full_legend(const GridSettings& settings);

}  // namespace tilec
