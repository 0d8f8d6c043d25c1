#include "level/footprint.hpp"

#include "map/placement.hpp"

namespace tilec {
namespace {

std::optional<std::vector<Point>> outline_from_settings(const Subject& subject, const LevelSettings& settings) {
    for (const ShapeSetting& shape : settings.shapes)
        if (shape.tiles.matches(subject)) return shape.points;
    if (settings.slope_heights.size() != 2) return std::nullopt;
    const Property *left = find_property(*subject.properties, settings.slope_heights[0]),
                   *right = find_property(*subject.properties, settings.slope_heights[1]);
    if (!left || !right) return std::nullopt;
    const CellRect pixels = subject.tile.tileset().pixels_of(subject.tile.id);
    const double width = pixels.width, height = pixels.height;
    const auto top = [&](const Property& rise) { return height - std::clamp(rise.number().value_or(0), 0.0, height); };
    return std::vector<Point>{{0, top(*left)}, {width, top(*right)}, {width, height}, {0, height}};
}

bool states_motion(const Description& description) {
    return !description.path.empty() || description.speed || description.on_time || description.off_time ||
           description.bounce_speed;
}

}  // namespace

std::vector<Point> Footprint::Part::placed(const Transform& transform) const {
    std::vector<Point> outline(points.size());
    std::ranges::transform(points, outline.begin(), transform);
    return outline;
}

std::vector<Point> outline_of(const Description& description) {
    if (!description.points.empty() || !description.bounds) return description.points;
    const Rect& box = *description.bounds;
    return {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

bool replaces_settings(const Description& description) {
    return description.role ? !is_effect(*description.role) : !description.door;
}

Assignment assign_described(const Subject& subject, std::span<const Description> described,
                            std::vector<Footprint::Part>& parts) {
    Assignment assignment;
    for (const Object& shape : subject.tile_shapes()) assignment.shapes.push_back({&shape});
    for (const Description& description : described) {
        if (!description.role || is_effect(*description.role)) continue;
        Roles roles{*description.role};
        if (roles.has(Role::hazard) && states_motion(description)) roles.add_motion();
        std::vector<Point> outline = outline_of(description);
        if (outline.empty()) assignment.roles.add(roles);
        else parts.push_back({std::move(outline), description.closed, roles, *subject.properties, &description});
    }
    if (assignment.roles.empty()) assignment.shapes.clear();
    return assignment;
}

std::optional<Rect> body_of(const Footprint& footprint, const Transform& placement) {
    std::vector<Point> points;
    for (const Footprint::Part& part : footprint.parts)
        if (!part.roles) std::ranges::transform(part.points, std::back_inserter(points), placement);
    return points.empty() ? std::nullopt : std::optional{bounds_of(points)};
}

Footprint footprint_of(const Subject& subject, const Assignment& assignment, const LevelSettings& settings) {
    const bool brings_own_collision = assignment.roles.brings_own_collision();
    Footprint footprint{assignment.roles};
    if (!subject.tile) return footprint;
    if (auto outline = outline_from_settings(subject, settings)) {
        if (!brings_own_collision) footprint.roles.add(assignment.all().only_collision());
        return {footprint.roles, false, {{std::move(*outline)}}};
    }
    for (const auto& [shape, assigned] : assignment.shapes) {
        Footprint::Part part{.closed = shape->shape != Shape::polyline};
        if (!brings_own_collision) part.roles = assigned;
        if (part.roles && !can_collide(*shape)) part.roles = part.roles->without_collision();
        const bool is_marker = part.roles && !part.roles->without_collision().empty();
        if (can_collide(*shape)) footprint.is_whole = false;
        else if (!is_marker) continue;
        part.points = outline_in_tile(subject.tile.tileset(), subject.tile.id, *shape);
        if (is_marker) inherit(part.properties = shape->properties, *subject.properties, Origin::from_tile);
        footprint.parts.push_back(std::move(part));
    }
    return footprint;
}

}  // namespace tilec
