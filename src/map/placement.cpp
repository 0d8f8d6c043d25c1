#include "map/placement.hpp"

#include <cmath>

namespace tilec {
namespace {

Point size_of(const Map& map, const TileRef& tile) {
    const CellRect pixels =
        tile ? tile.tileset().pixels_of(tile.id) : CellRect{0, 0, map.geometry.tile_width, map.geometry.tile_height};
    return {std::max(1.0, static_cast<double>(pixels.width)), std::max(1.0, static_cast<double>(pixels.height))};
}

// Fits a tile's image into a box of size `box` whose bottom-left corner is the origin.
Transform fit(const Map& map, Gid gid, Point box) {
    const TileRef tile = map.tile(gid);
    const Point image = size_of(map, tile);
    Point scale{box.x / image.x, box.y / image.y};
    if (tile && tile.tileset().preserve_aspect) scale.x = scale.y = std::min(scale.x, scale.y);

    const bool hexagonal = map.geometry.orientation == Orientation::hexagonal;
    Transform transform =
        Transform::translation({-image.x / 2, -image.y / 2}).then(Transform::scaling(scale.x, scale.y));
    if (gid.has(Flip::diagonal) && !hexagonal) {
        transform = transform.then({0, 1, 1, 0});
        std::swap(box.x, box.y);
    }
    transform = transform.then(Transform::scaling(gid.has(Flip::x) ? -1 : 1, gid.has(Flip::y) ? -1 : 1));
    if (hexagonal)
        transform =
            transform.then(Transform::rotation((gid.has(Flip::diagonal) ? 60 : 0) + (gid.has(Flip::hex120) ? 120 : 0)));

    const Point offset = tile ? tile.tileset().tile_offset : Point{};
    return transform.then(Transform::translation({box.x / 2 + offset.x * scale.x, -box.y / 2 + offset.y * scale.y}));
}

// From the bottom-left corner of a tile object's box to the screen.
Transform place_box(const Map& map, const Object& object) {
    const TileRef tile = map.tile(object.gid);
    Alignment alignment = tile ? tile.tileset().object_alignment : Alignment::unspecified;
    if (alignment == Alignment::unspecified)
        alignment = map.geometry.orientation == Orientation::isometric ? Alignment::bottom : Alignment::bottom_left;
    const int column = static_cast<int>(alignment) % 3, row = static_cast<int>(alignment) / 3;
    return Transform::translation({-object.width * column / 2, object.height * (2 - row) / 2})
        .then(Transform::rotation(object.rotation))
        .then(Transform::translation(map.geometry.project(object.position)));
}

std::vector<Point> box_corners(Point size) {
    return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

// A box whose corners are quarter ellipses.
std::vector<Point> rounded_corners(Point size, Point radius) {
    constexpr int steps = 8;
    const std::array<Point, 4> centres{size - radius, Point{radius.x, size.y - radius.y}, radius,
                                       Point{size.x - radius.x, radius.y}};
    std::vector<Point> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int step = 0; step <= steps; ++step) {
            const Point direction = Transform::rotation(90.0 * (quarter * steps + step) / steps)({1, 0});
            const Point point = centres[quarter] + Point{direction.x * radius.x, direction.y * radius.y};
            if (points.empty() || (point != points.back() && point != points.front())) points.push_back(point);
        }
    }
    return points;
}

std::vector<Point> local_outline(const Object& object) {
    const Point size{object.width, object.height};
    const double least_radius = std::min(size.x, size.y) / 2;
    switch (object.shape) {
    case Shape::point: return {Point{}};
    case Shape::polygon:
    case Shape::polyline: return object.points.empty() ? std::vector{Point{}} : object.points;
    case Shape::ellipse: return rounded_corners(size, {size.x / 2, size.y / 2});
    case Shape::capsule: return rounded_corners(size, {least_radius, least_radius});
    default: return box_corners(size);
    }
}

std::vector<Point> projected_outline(const Geometry& geometry, const Object& object) {
    const Point pivot = geometry.project(object.position);
    const Transform turn = Transform::rotation(object.rotation);
    const bool stays_upright = object.shape == Shape::text || geometry.orientation == Orientation::orthogonal;
    std::vector<Point> points = local_outline(object);
    for (Point& point : points)
        point = pivot + turn(stays_upright ? point : geometry.project(object.position + point) - pivot);
    return points;
}

// A turned ellipse reaches further than the corners of its outline, so its box is worked out from its axes.
Rect ellipse_bounds(const Geometry& geometry, Object ellipse) {
    ellipse.shape = Shape::rectangle;
    const std::vector<Point> box = projected_outline(geometry, ellipse);
    const Point across = box[1] - box[0], down = box[3] - box[0], centre = bounds_of(box).centre();
    const Point size{std::sqrt(across.x * across.x + down.x * down.x),
                     std::sqrt(across.y * across.y + down.y * down.y)};
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

}  // namespace

Transform place_on_anchor(const Map& map, Gid gid) {
    const TileRef tile = map.tile(gid);
    return fit(map, gid, size_of(map, tile && tile.tileset().render_at_grid_size ? TileRef{} : tile));
}

Transform place_tile_object(const Map& map, const Object& object) {
    return fit(map, object.gid, {object.width, object.height}).then(place_box(map, object));
}

std::vector<Point> outline_of(const Map& map, const Object& object) {
    if (object.shape != Shape::tile) return projected_outline(map.geometry, object);
    std::vector<Point> points = box_corners(size_of(map, map.tile(object.gid)));
    std::ranges::transform(points, points.begin(), place_tile_object(map, object));
    return points;
}

std::vector<Point> outline_in_tile(const Tileset& tileset, std::uint32_t id, const Object& shape) {
    if (!tileset.isometric_grid || tileset.grid_height <= 0) return projected_outline({}, shape);
    std::vector<Point> points =
        projected_outline({Orientation::isometric, 1, 1, tileset.grid_width, tileset.grid_height}, shape);
    for (Point& point : points) point.y += tileset.pixels_of(id).height - tileset.grid_height;
    return points;
}

Rect bounds_of(const Map& map, const Object& object) {
    const bool is_plain_box = object.shape == Shape::rectangle || object.shape == Shape::ellipse;
    if (is_plain_box && object.rotation == 0 && map.geometry.orientation == Orientation::orthogonal &&
        object.width >= 0 && object.height >= 0)
        return {object.position.x, object.position.y, object.width, object.height};
    if (object.shape == Shape::ellipse) return ellipse_bounds(map.geometry, object);
    return bounds_of(outline_of(map, object));
}

}  // namespace tilec
