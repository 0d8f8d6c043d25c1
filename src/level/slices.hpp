#pragma once

#include "map/plane.hpp"

#include <vector>

namespace tilec {

// An upright box that covers part of a shape.
struct Slice {
    double left = 0, top = 0, right = 0, bottom = 0;
    double grade = 0;  // Of the edge along its top: rise over run, never negative.
};

// Covers a polygon, or a line, with boxes. Slanted edges are cut at multiples of `column`, so they become stairs.
// Throws a Failure if that takes more than limits::collision_pieces boxes.
std::vector<Slice> slice(std::span<const Point> points, bool closed, double column);

}  // namespace tilec
