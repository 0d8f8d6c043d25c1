#include "level/play_area.hpp"

#include "base/limits.hpp"

namespace tilec {

CellRect play_area_of(const Level& level) {
    const Geometry& geometry = level.geometry;
    CellRect area = level.area;
    const auto add = [&](Point point) {
        const Cell cell = geometry.cell_at(point);
        const auto within_limit = [](int index) {
            return static_cast<int>(std::clamp<std::int64_t>(index, -limits::cell_index, limits::cell_index));
        };
        area = area.united({within_limit(cell.x), within_limit(cell.y), 1, 1});
    };
    const auto add_box = [&](const Rect& box) {
        for (const double x : {box.x, std::max(box.x, box.right() - 0.5)})
            for (const double y : {box.y, std::max(box.y, box.bottom() - 0.5)}) add({x, y});
    };
    // A body needs room beside a marker, which may be only a point.
    const auto add_marker = [&](const Marker& marker) {
        add(marker.bounds.centre());
        if (marker.edge || level.area.contains(marker.cell)) return;
        const Point room{1.0 * geometry.tile_width, 1.0 * geometry.tile_height};
        add_box(marker.bounds.moved(room));
        add_box(marker.bounds.moved(Point{} - room));
    };
    for (const auto* markers : {&level.starts, &level.goals, &level.coins, &level.goal_needs})
        std::ranges::for_each(*markers, add_marker);
    for (const Spring& spring : level.springs) add_marker(spring.marker);
    for (const Teleport& teleport : level.teleports)
        std::ranges::for_each(std::array{teleport.marker, teleport.target}, add_marker);
    for (const Gate& gate : level.gates) add_marker(gate.key);
    const auto add_path = [&](const auto& mover) {
        for (const Point corner : mover.path)
            add_box({corner.x, corner.y, mover.marker.bounds.width, mover.marker.bounds.height});
    };
    std::ranges::for_each(level.moving_platforms, add_path);
    std::ranges::for_each(level.moving_hazards, add_path);
    for (const MovingHazard& hazard : level.moving_hazards)
        if (hazard.path.empty()) add_box(hazard.marker.bounds);
    for (const Breakable& block : level.breakables) add_box(block.marker.bounds);
    for (const Zone& zone : level.zones)
        for (const Marker& part : zone.areas) add_box(part.bounds);
    for (const CollisionBox& box : level.collision.boxes) add_box(box.bounds);
    for (const CollisionShape& shape : level.collision.shapes) std::ranges::for_each(shape.points, add);
    return area;
}

}  // namespace tilec
