#include "read/grid/grid_settings.hpp"

#include <algorithm>

namespace tilec {

std::vector<LegendEntry> full_legend(const GridSettings& settings) {
    std::vector<LegendEntry> legend{{'#', "solid"}, {'^', "hazard"}, {'o', "coin"},  {'-', "platform"}, {'B', "solid"},
                                    {'S', "start"}, {'G', "goal"},   {'.', "empty"}, {' ', "empty"}};
    for (const auto& [character, role] : settings.legend) {
        const auto known = std::ranges::find(legend, character, &LegendEntry::character);
        if (known == legend.end()) legend.push_back({character, role});
        else known->role = role;
    }
    return legend;
}

}  // namespace tilec
