#include "level/markers.hpp"

#include "level/collision_builder.hpp"
#include "map/placement.hpp"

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

Marker marker_of(const Level& level, const Place& place) {
    if (const auto* cell = std::get_if<Cell>(&place)) return marker_of(level.geometry, *cell);
    if (const auto* point = std::get_if<Point>(&place)) return marker_at(level.geometry, {point->x, point->y, 0, 0});
    const Side side = std::get<Side>(place);
    Marker marker = marker_at(level.geometry, along(level.geometry.bounds(level.area), side));
    marker.edge = side;
    return marker;
}

void ObjectIndex::build() {
    if (std::exchange(built_, true)) return;
    for (const PlacedLayer& layer : layers_) {
        for (const Object& object : layer.layer->objects) {
            by_id_.try_emplace(object.id, Entry{&layer, &object});
            if (!object.name.empty()) by_name_[object.name].push_back({&layer, &object});
        }
    }
}

ObjectIndex::Entry ObjectIndex::with_id(std::int64_t id) {
    build();
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? Entry{} : found->second;
}

ObjectIndex::Entry ObjectIndex::named_by(const Property& reference, const Object* asker) {
    build();
    if (const auto* name = std::get_if<std::string>(&reference.value))
        if (const auto found = by_name_.find(*name); found != by_name_.end())
            for (const Entry& entry : found->second)
                if (entry.object != asker) return entry;
    const double id = reference.number().value_or(0);
    return id >= 1 && id < 0x1p31 ? with_id(static_cast<std::int64_t>(id)) : Entry{};
}

}  // namespace tilec
