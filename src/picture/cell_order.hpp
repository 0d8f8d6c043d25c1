#pragma once

#include "map/map.hpp"

namespace tilec {

// Cells of one chunk that lie in a straight line and are drawn one after the other.
struct CellLine {
    std::int64_t rank = 0;  // Lines of one rank make up a row of the screen.
    Cell first, step;
    int count = 0;
    const Gid* gids = nullptr;
    std::ptrdiff_t stride = 0;

    Cell cell(int index) const { return {first.x + step.x * index, first.y + step.y * index}; }
    Gid gid(int index) const { return gids[stride * index]; }
};

// All the cells of a tile layer, in the order in which Tiled draws them.
std::vector<CellLine> lines_in_drawing_order(const Map& map, const Grid<Gid>& tiles);

}  // namespace tilec
