#pragma once

#include "diff/tile_names.hpp"

namespace tilec {

struct CellRegion : CellChange {
    static constexpr TileKey various = ~TileKey{0};

    TileKey before = 0, after = 0;  // What all its cells held and hold, or `various`.
};

// From the top down. Time and memory follow the cells in the grids' chunks, however those are cut.
std::vector<CellRegion> changed_regions(const Grid<Gid>& before, const Grid<Gid>& after, const TileNames& names);

}  // namespace tilec
