#include "level_format/object_place.hpp"

#include "level_format/records.hpp"
#include "map/placement.hpp"

namespace tilec {
namespace {

// A curve's outline is the box that it is inscribed in, which is exact and has only four corners.
Object with_corners(const Object& object) {
    const bool curved = object.shape == Shape::ellipse || object.shape == Shape::capsule;
    return {.position = object.position,
            .width = object.width,
            .height = object.height,
            .rotation = object.rotation,
            .gid = object.gid,
            .shape = curved ? Shape::rectangle : object.shape,
            .points = object.points};
}

bool needs_outline(const Object& object, bool projected) {
    return object.shape != Shape::point && (object.rotation != 0 || (projected && object.shape != Shape::tile));
}

// To the four decimals that a level file keeps.
Point as_written(Point point) {
    return {length_value(point.x).number(), length_value(point.y).number()};
}

Point usual_size(const Object& object, const Rect& bounds) {
    return has_points(object) ? Point{} : Point{bounds.width, bounds.height};
}

ObjectPlace place_at(const Object& object, const Rect& bounds, Point position, bool projected) {
    const auto differ = [](Point a, Point b) { return a != b && as_written(a) != as_written(b); };
    const Point size{object.width, object.height};
    ObjectPlace place{bounds};
    if (has_points(object) || differ(position, {bounds.x, bounds.y})) place.position = position;
    if (differ(size, usual_size(object, bounds))) place.size = size;
    if (projected) place.map_position = object.position;
    return place;
}

}  // namespace

bool has_points(const Object& object) {
    return object.shape == Shape::polygon || object.shape == Shape::polyline;
}

ObjectPlace place_of(const Map& map, const Object& object, Point offset) {
    const Orientation orientation = map.geometry.orientation;
    const bool projected = orientation == Orientation::isometric || orientation == Orientation::oblique;
    ObjectPlace place = place_at(object, bounds_of(map, object).moved(offset),
                                 map.geometry.project(object.position) + offset, projected);
    if (needs_outline(object, projected)) place.outline = outline_of(map, with_corners(object));
    for (Point& corner : place.outline) corner = corner + offset;
    return place;
}

ObjectPlace place_of(const Tileset& tileset, std::uint32_t tile, const Object& shape) {
    const Object pivot{.position = shape.position, .shape = Shape::point};
    ObjectPlace place = place_at(shape, bounds_of(outline_in_tile(tileset, tile, shape)),
                                 outline_in_tile(tileset, tile, pivot).front(), tileset.isometric_grid);
    if (needs_outline(shape, tileset.isometric_grid))
        place.outline = outline_in_tile(tileset, tile, with_corners(shape));
    return place;
}

void restore(Object& object, const ObjectPlace& place, Point offset) {
    const Point on_screen = place.position.value_or(Point{place.bounds.x, place.bounds.y});
    const Point size = place.size.value_or(usual_size(object, place.bounds));
    object.position = place.map_position.value_or(as_written(on_screen - offset));
    object.width = size.x;
    object.height = size.y;
    object.stated = {true, true, true, true, true, !object.gid.empty(), true};
}

}  // namespace tilec
