#pragma once

#include "level/role.hpp"
#include "map/grid.hpp"

namespace tilec {

// The values of `collision.rows` in a level file.
enum class Coverage : std::uint8_t { empty, solid, platform, hazard, ladder, mixed };

constexpr Coverage coverage_of(Role kind) {
    return static_cast<Coverage>(static_cast<int>(kind) + 1);
}

struct CollisionBox {
    Role kind;
    Rect bounds;
};

// A polygon or, if it is not closed, a line of no thickness.
struct CollisionShape {
    Role kind;
    std::vector<Point> points;
    bool closed = true;
};

// In screen pixels. On orthogonal maps the boxes and shapes alone describe all collision. On the others a whole cell
// is no box, so it is in `cells` alone, unless it is mixed.
struct Collision {
    Grid<Coverage> cells;
    std::vector<CollisionBox> boxes;  // Whole cells merged into few boxes, then other upright rectangles.
    std::vector<CollisionShape> shapes;
};

}  // namespace tilec
