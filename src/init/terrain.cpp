#include "init/terrain.hpp"

#include "level/derive.hpp"

namespace tilec {
namespace {

bool is_ground_coverage(Coverage coverage) {
    return coverage == Coverage::solid || coverage == Coverage::platform || coverage == Coverage::mixed;
}

// Calls `visit(cell)` for each cell that has ground under it and room over it.
template <class Visit>
void for_each_standing_place(const Level& level, Visit&& visit) {
    const Grid<Coverage>& cells = level.collision.cells;
    cells.for_each([&](Cell cell, Coverage coverage) {
        const Cell feet{cell.x, cell.y - 1}, head{cell.x, cell.y - 2};
        if (is_ground_coverage(coverage) && level.area.contains(head) && cells.at(feet) == Coverage::empty &&
            cells.at(head) == Coverage::empty)
            visit(feet);
    });
}

}  // namespace

Level level_or_nothing(const Map& map, const LevelSettings& settings) {
    try {
        return derive_level(map, settings).level;
    } catch (const Failure&) {
        return {.geometry = map.geometry, .area = map.area()};
    }
}

bool is_ground_at(const Level& level, Cell cell) {
    return is_ground_coverage(level.collision.cells.at(cell));
}

std::size_t count_ground(const Level& level) {
    std::size_t count = 0;
    level.collision.cells.for_each([&](Cell, Coverage coverage) { count += is_ground_coverage(coverage) ? 1 : 0; });
    return count;
}

Stance stance_of(const Level& level, const Rect& box) {
    const Geometry& geometry = level.geometry;
    const double tile = geometry.tile_height;
    const auto cell_at = [&](double y) { return geometry.cell_at({box.centre().x, y}); };
    const auto has_ground = [&](double near, double far) {
        return is_ground_at(level, cell_at(near)) || is_ground_at(level, cell_at(far));
    };
    // A point on the floor's line is in the cell above.
    if (level.collision.cells.at(cell_at(box.centre().y - 1)) == Coverage::solid) return {.is_buried = true};
    return {.has_floor = has_ground(box.bottom() + 1, box.bottom() + tile - 1),
            .has_ceiling = has_ground(box.y - 1, box.y - tile + 1)};
}

std::optional<Cell> first_standing_place(const Level& level) {
    std::optional<Cell> first;
    for_each_standing_place(level, [&](Cell cell) {
        if (!first || cell.x < first->x || (cell.x == first->x && cell.y > first->y)) first = cell;
    });
    return first;
}

bool can_stand_at_right_edge(const Level& level) {
    bool found = false;
    for_each_standing_place(level, [&](Cell cell) { found = found || cell.x == level.area.right() - 1; });
    return found;
}

}  // namespace tilec
