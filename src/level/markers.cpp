#include "level/markers.hpp"

#include "level/collision_builder.hpp"
#include "map/placement.hpp"

#include <utility>

namespace tilec {
namespace {

Marker at(const Map& map, const Rect& bounds) {
    Point inside = bounds.centre();
    // A point is where the feet are, so one that lies on the floor's line belongs to the cell above.
    if (bounds.height == 0 && map.geometry.orientation == Orientation::orthogonal && inside.y > 0)
        inside.y -= 1.0 / 1024;
    return {bounds, map.geometry.cell_at(inside), map.line};
}

Marker of_outline(const Map& map, std::vector<Point> outline, Point offset) {
    for (Point& point : outline) point = point + offset;
    Marker marker = at(map, bounds_of(outline));
    if (map.geometry.orientation != Orientation::orthogonal || !is_upright_box(outline))
        marker.outline = std::move(outline);
    return marker;
}

// A line is followed to its end and back, so that it encloses nothing.
std::vector<Point> closed_outline(const Map& map, const Object& object) {
    std::vector<Point> outline = outline_of(map, object);
    if (object.shape == Shape::polyline)
        for (std::size_t i = outline.size() - 1; i > 0; --i) outline.push_back(outline[i - 1]);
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

Marker marker_of(const Map& map, const PlacedLayer& layer, const Object& object) {
    const Point offset = layer.appearance.offset;
    const bool orthogonal = map.geometry.orientation == Orientation::orthogonal;
    const bool is_box =
        object.shape == Shape::tile ? !orthogonal || object.rotation == 0 : orthogonal && object.shape == Shape::point;
    Marker marker =
        is_box ? at(map, bounds_of(map, object).moved(offset)) : of_outline(map, closed_outline(map, object), offset);
    if (!orthogonal && object.shape == Shape::tile) {
        // The picture stands upright, and covers cells that the thing is not in; it is in the cell at its foot.
        const double lift = std::min<double>(marker.bounds.height, map.geometry.tile_height) / 2;
        marker.cell = map.geometry.cell_at({marker.bounds.centre().x, marker.bounds.bottom() - lift});
        marker.outline = map.geometry.outline(marker.cell);
    }
    marker.line = object.line;
    marker.object = &object;
    marker.object_id = object.id;
    marker.layer = layer.layer;
    return marker;
}

Marker marker_of(const Map& map, const PlacedLayer* layer, Cell cell) {
    Marker marker = of_outline(map, map.geometry.outline(cell), layer ? layer->appearance.offset : Point{});
    if (layer) {
        marker.line = layer->layer->line;
        marker.layer = layer->layer;
    }
    return marker;
}

Marker marker_of(const Map& map, const CellRect& area, const Place& place) {
    if (const auto* cell = std::get_if<Cell>(&place)) return marker_of(map, nullptr, *cell);
    if (const auto* point = std::get_if<Point>(&place)) return at(map, {point->x, point->y, 0, 0});
    const Side side = std::get<Side>(place);
    Marker marker = at(map, along(map.geometry.bounds(area), side));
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
