#include "level/markers.hpp"

#include "base/text.hpp"
#include "level/collision_builder.hpp"
#include "map/placement.hpp"

#include <cmath>
#include <utility>

namespace tilec {
namespace {

Marker marker_at(const Geometry& geometry, const Rect& bounds) {
    Point inside = bounds.centre();
    // A point is where the feet are, so one that lies on the floor's line belongs to the cell above.
    if (bounds.height == 0 && geometry.orientation == Orientation::orthogonal && inside.y > 0) inside.y -= 1.0 / 1024;
    return {bounds, geometry.cell_at(inside)};
}

std::vector<Point> moved_by(std::vector<Point> outline, Point offset) {
    for (Point& point : outline) point = point + offset;
    return outline;
}

// A strip one pixel thick, just inside the map.
Rect along(const Rect& map, Side side) {
    switch (side) {
    case Side::left: return {map.x, map.y, 1, map.height};
    case Side::right: return {map.right() - 1, map.y, 1, map.height};
    case Side::top: return {map.x, map.y, map.width, 1};
    default: return {map.x, map.bottom() - 1, map.width, 1};
    }
}

}  // namespace

Marker marker_of(const Geometry& geometry, std::vector<Point> outline, bool closed) {
    // A line is followed to its end and back, so that it encloses nothing.
    for (std::size_t i = outline.size() - 1; !closed && i > 0; --i) outline.push_back(outline[i - 1]);
    Marker marker = marker_at(geometry, bounds_of(outline));
    if (geometry.orientation != Orientation::orthogonal || !is_upright_box(outline))
        marker.outline = std::move(outline);
    return marker;
}

Marker marker_of(const Map& map, const PlacedLayer& layer, const Object& object) {
    const Geometry& geometry = map.geometry;
    const Point offset = layer.appearance.offset;
    const bool orthogonal = geometry.orientation == Orientation::orthogonal;
    const bool is_box =
        object.shape == Shape::tile ? !orthogonal || object.rotation == 0 : orthogonal && object.shape == Shape::point;
    Marker marker =
        is_box ? marker_at(geometry, bounds_of(map, object).moved(offset))
               : marker_of(geometry, moved_by(outline_of(map, object), offset), object.shape != Shape::polyline);
    if (!orthogonal && object.shape == Shape::tile) {
        // The picture stands upright, and covers cells that the thing is not in; it is in the cell at its foot.
        const double lift = std::min<double>(marker.bounds.height, geometry.tile_height) / 2;
        marker.cell = geometry.cell_at({marker.bounds.centre().x, marker.bounds.bottom() - lift});
        marker.outline = geometry.outline(marker.cell);
    }
    marker.object_id = object.id;
    return marker;
}

Marker marker_of(const Geometry& geometry, Cell cell, Point offset) {
    return marker_of(geometry, moved_by(geometry.outline(cell), offset), true);
}

Marker marker_of(const Level& level, const Place& place, const LevelSettings& settings) {
    if (const auto* cell = std::get_if<Cell>(&place)) return marker_of(level.geometry, *cell);
    if (const auto* point = std::get_if<Point>(&place)) return marker_at(level.geometry, {point->x, point->y, 0, 0});
    if (const auto* given = std::get_if<GamePoint>(&place)) {
        const double x = given->point.x * settings.units.pixels, y = given->point.y * settings.units.pixels;
        return marker_at(level.geometry, {x, settings.y_is_up ? level.geometry.bounds(level.area).bottom() - y : y});
    }
    const Side side = std::get<Side>(place);
    Marker marker = marker_at(level.geometry, along(level.geometry.bounds(level.area), side));
    marker.edge = side;
    return marker;
}

Marker at_feet(const Geometry& geometry, Marker start, const LevelSettings& settings) {
    if (settings.start_to_feet == Point{} || start.bounds.width != 0 || start.bounds.height != 0) return start;
    start.bounds = start.bounds.moved(settings.start_to_feet);
    start.cell = marker_at(geometry, start.bounds).cell;
    for (Point& point : start.outline) point = point + settings.start_to_feet;
    return start;
}

Link link_in(const Property& property) {
    if (const auto* name = std::get_if<std::string>(&property.value)) return *name;
    const double id = property.number().value_or(0);
    return id >= 1 && id < 0x1p31 ? static_cast<std::int64_t>(id) : 0;
}

void ObjectIndex::build() {
    if (std::exchange(built_, true)) return;
    for (const PlacedLayer& layer : layers_) {
        for (const Object& object : layer.layer->objects) {
            by_id_.try_emplace(object.id, Entry{&layer, &object});
            if (object.name.empty()) continue;
            by_name_[object.name].push_back({&layer, &object});
            if (object.points.size() > 1) lines_by_name_[object.name].push_back({&layer, &object});
        }
    }
}

ObjectIndex::Entry ObjectIndex::with_id(std::int64_t id) {
    build();
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? Entry{} : found->second;
}

std::span<const ObjectIndex::Entry> ObjectIndex::named(std::string_view name) {
    build();
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::span<const Entry>{} : found->second;
}

ObjectIndex::Entry ObjectIndex::find(const Link& link, const Object* asker) {
    if (const auto* id = std::get_if<std::int64_t>(&link)) return with_id(*id);
    const auto* name = std::get_if<std::string>(&link);
    if (!name) return {};
    for (const Entry& entry : named(*name))
        if (entry.object != asker) return entry;
    return with_id(parse_integer(trim(*name)).value_or(0));
}

ObjectIndex::Entry ObjectIndex::line_named_as(const Object& object) {
    if (object.name.empty() || !object.points.empty()) return {};
    build();
    const auto found = lines_by_name_.find(object.name);
    if (found == lines_by_name_.end()) return {};
    return std::ranges::min(found->second, {}, [&](const Entry& line) {
        return std::abs(line.object->position.x - object.position.x) +
               std::abs(line.object->position.y - object.position.y);
    });
}

}  // namespace tilec
