#pragma once

#include "base/names.hpp"
#include "map/plane.hpp"

#include <vector>

namespace tilec {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };
template <>
inline constexpr auto names_of<Orientation> = spellings("orthogonal", "isometric", "staggered", "hexagonal", "oblique");

// The lattice of a map's cells, and where they fall on the screen.
struct Geometry {
    Orientation orientation = Orientation::orthogonal;
    int width = 0, height = 0;  // In cells, as the file states them; no bound on an infinite map.
    int tile_width = 0, tile_height = 0;
    int hex_side = 0;
    bool stagger_x = false, stagger_even = false;
    int skew_x = 0, skew_y = 0;

    bool is_staggered() const { return orientation == Orientation::staggered || orientation == Orientation::hexagonal; }
    // Whether a row (or, with stagger_x, a column) of a staggered or hexagonal map is moved by half a cell.
    bool is_shifted(int index) const { return ((index & 1) != 0) != stagger_even; }

    // Where the bottom-left corner of the cell's tile image goes.
    Point anchor(Cell cell) const;
    // The corners of the cell, clockwise.
    std::vector<Point> outline(Cell cell) const;
    Point centre(Cell cell) const;
    Cell cell_at(Point pixel) const;
    // The upright box around a rectangle of cells.
    Rect bounds(const CellRect& area) const;
    // From object coordinates to screen pixels.
    Point project(Point object) const;
};

}  // namespace tilec
