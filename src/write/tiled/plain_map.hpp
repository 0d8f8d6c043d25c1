#pragma once

#include "map/map.hpp"
#include "write/losses.hpp"

namespace tilec {

// The map as simple loaders need it: finite, without groups, and with every tile layer the size of the map. If there
// are cells above or to the left of 0, 0, everything is moved so that there are none.
Map make_plain(const Map& map, Losses& losses);

// For a format that holds only the cells of `area`.
void note_cells_outside(const Layer& layer, const CellRect& area, Losses& losses);

}  // namespace tilec
