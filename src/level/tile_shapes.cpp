#include "level/tile_shapes.hpp"

#include "map/placement.hpp"

#include <cmath>

namespace tilec {
namespace {

std::optional<std::vector<Point>> slope_of(const Subject& subject, std::span<const std::string> names) {
    if (names.size() != 2) return std::nullopt;
    const Property *left = find_property(*subject.properties, names[0]),
                   *right = find_property(*subject.properties, names[1]);
    if (!left || !right) return std::nullopt;
    const CellRect pixels = subject.tile.tileset().pixels_of(subject.tile.id);
    const double width = pixels.width, height = pixels.height;
    const auto top = [&](const Property& rise) { return height - std::clamp(rise.number().value_or(0), 0.0, height); };
    return std::vector<Point>{{0, top(*left)}, {width, top(*right)}, {width, height}, {0, height}};
}

}  // namespace

bool can_collide(const Object& shape) {
    if (shape.shape == Shape::polygon || shape.shape == Shape::polyline) return shape.points.size() > 1;
    return shape.shape != Shape::text && shape.shape != Shape::point && (shape.width != 0 || shape.height != 0);
}

std::vector<Point> TileShape::placed(const Transform& transform) const {
    std::vector<Point> outline(points.size());
    std::ranges::transform(points, outline.begin(), transform);
    return outline;
}

std::optional<std::vector<TileShape>> shapes_of(const Subject& subject, Roles roles, const Casting& casting,
                                                const LevelSettings& settings) {
    if (!subject.tile || roles.collision_bits() == 0) return std::nullopt;
    for (const ShapeSetting& shape : settings.shapes)
        if (shape.tiles.matches(subject)) return std::vector<TileShape>{{roles, shape.points}};
    if (auto slope = slope_of(subject, settings.slope_heights))
        return std::vector<TileShape>{{roles, std::move(*slope)}};

    const Tile* tile = subject.tile.data();
    if (!tile || !tile->shapes) return std::nullopt;
    std::vector<TileShape> shapes;
    for (const Object& shape : tile->shapes->objects)
        if (can_collide(shape))
            shapes.push_back({casting.cast_shape(shape, roles),
                              outline_in_tile(subject.tile.tileset(), tile->id, shape),
                              shape.shape != Shape::polyline});
    return shapes.empty() ? std::nullopt : std::optional{std::move(shapes)};
}

}  // namespace tilec
