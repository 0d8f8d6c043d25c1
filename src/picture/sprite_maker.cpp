#include "picture/sprite_maker.hpp"

#include "map/placement.hpp"
#include "picture/font.hpp"

namespace tilec {
namespace {

constexpr Colour white = rgb(0xffffff);

// A flat colour is this pixel, stretched and tinted.
const Bitmap& white_pixel() {
    static const Bitmap pixel{1, 1, to_pixel(white)};
    return pixel;
}

Sprite flat_box(double width, double height, const Transform& placement, Colour colour) {
    return {&white_pixel(), {0, 0, 1, 1}, Transform::scaling(width, height).then(placement), colour};
}

// The tile's own `color` if it has one. Otherwise a tileset has a hue, and its tiles are muted shades around it.
Colour flat_colour(const TileRef& tile) {
    if (!tile) return rgb(0xff00ff);
    if (const Tile* data = tile.data())
        if (const Property* property = find_property(data->properties, "color"))
            if (const std::optional<Colour> colour = parse_colour(property->text())) return *colour;
    std::uint32_t seed = 0;
    for (const char letter : tile.tileset().name) seed = seed * 31 + static_cast<unsigned char>(letter);
    const std::uint32_t hue = seed % 360 + tile.id * 37 % 90, lightness = 110 + tile.id * 29 % 70;
    const auto channel = [&](std::uint32_t peak) {
        const int closeness = std::abs(static_cast<int>((hue + 360 - peak) % 360) - 180) - 90;
        return static_cast<std::uint8_t>(static_cast<int>(lightness) + std::clamp(closeness, -18, 18));
    };
    return {channel(0), channel(120), channel(240)};
}

std::uint32_t id_shown(const TileRef& tile) {
    const Tile* data = tile.data();
    return data && !data->animation.empty() ? data->animation.front().tile : tile.id;
}

// The outline of a cell, filled with white.
Sprite make_cell_shape(const Geometry& geometry, ImageStore& images) {
    constexpr double longest_side = 256;
    std::vector<Point> outline = geometry.outline({});
    const Rect box = bounds_of(outline);
    const double scale = std::min(1.0, longest_side / std::max(box.width, box.height));
    const Transform placement = Transform::scaling(1 / scale, 1 / scale)
                                    .then(Transform::translation(Point{box.x, box.y} - geometry.anchor({})));
    Bitmap* bitmap =
        images.make(static_cast<int>(std::ceil(box.width * scale)), static_cast<int>(std::ceil(box.height * scale)));
    if (!bitmap) return flat_box(box.width * scale, box.height * scale, placement, white);
    for (Point& point : outline) point = {(point.x - box.x) * scale, (point.y - box.y) * scale};
    Stencil stencil{*bitmap};
    stencil.add_polygon(outline);
    stencil.paint(white);
    return {bitmap, bitmap->area(), placement};
}

double share_before(std::string_view alignment) {
    return alignment == "center" ? 0.5 : alignment == "right" || alignment == "bottom" ? 1 : 0;
}

}  // namespace

const Image* image_shown(const Map& map, Gid gid) {
    const TileRef tile = map.tile(gid);
    return tile ? tile.tileset().image_of(id_shown(tile)) : nullptr;
}

SpriteMaker::SpriteMaker(const Map& map, ImageStore& images) : map_{map}, images_{images} {
    if (map.geometry.orientation != Orientation::orthogonal) cell_shape_ = make_cell_shape(map.geometry, images);
}

Sprite SpriteMaker::for_tile(Gid gid, const Transform& placement) const {
    const TileRef tile = map_.tile(gid);
    if (!tile) return flat_box(map_.geometry.tile_width, map_.geometry.tile_height, placement, flat_colour(tile));
    const CellRect own = tile.tileset().pixels_of(tile.id), shown = tile.tileset().pixels_of(id_shown(tile));
    const Point size{std::max(1.0, 1.0 * own.width), std::max(1.0, 1.0 * own.height)};
    const Bitmap* bitmap = images_.find(image_shown(map_, gid));
    const CellRect part = bitmap ? shown.intersected(bitmap->area()) : CellRect{};
    if (part.empty()) return flat_box(size.x, size.y, placement, flat_colour(tile));
    return {bitmap, part, Transform::scaling(size.x / shown.width, size.y / shown.height).then(placement)};
}

Sprite SpriteMaker::for_cell(Gid gid) const {
    const Sprite sprite = for_tile(gid, place_on_anchor(map_, gid));
    // The boxes of diamonds and hexagons overlap, so a flat box would hide its neighbours.
    if (sprite.bitmap != &white_pixel() || !cell_shape_.bitmap) return sprite;
    return {cell_shape_.bitmap, cell_shape_.part, cell_shape_.placement, sprite.tint};
}

std::optional<Sprite> SpriteMaker::for_object(const Object& object) {
    if (object.shape == Shape::tile) return for_tile(object.gid, place_tile_object(map_, object));
    return object.shape == Shape::text && object.text ? for_text(object) : std::nullopt;
}

std::optional<Sprite> SpriteMaker::for_text(const Object& object) {
    constexpr double longest_side = 4096, largest_font = 512;
    const auto side = [&](double length) { return static_cast<int>(std::clamp(std::ceil(length), 0.0, longest_side)); };
    Bitmap* bitmap = images_.make(side(object.width), side(object.height));
    if (!bitmap) return std::nullopt;

    const Text& text = *object.text;
    const Font font{std::clamp<double>(text.pixel_size, 1, largest_font), text.bold};
    const std::vector<std::string> lines = font.wrap(text.text, text.wrap ? object.width : HUGE_VAL);
    const double line_height = font.size * 1.17;  // That of the usual sans-serif fonts.
    double y = (object.height - line_height * static_cast<double>(lines.size())) * share_before(text.vertical_align);
    Stencil stencil{*bitmap};
    for (const std::string& line : lines) {
        const double x = (object.width - font.width_of(line)) * share_before(text.horizontal_align);
        font.write(stencil, line, {x, y + line_height / 2});
        y += line_height;
    }
    stencil.paint(text.colour);
    return Sprite{
        bitmap, bitmap->area(),
        Transform::rotation(object.rotation).then(Transform::translation(map_.geometry.project(object.position)))};
}

std::optional<Sprite> SpriteMaker::for_image_layer(const Layer& layer) const {
    const Image& image = layer.image;
    const Bitmap* bitmap = images_.find(&image);
    if (!bitmap && (image.empty() || image.best_width() <= 0 || image.best_height() <= 0)) return std::nullopt;
    // The stand-in is faint, as the image may be a mostly clear one that lies over the whole map.
    Sprite sprite = bitmap ? Sprite{bitmap, bitmap->area()}
                           : flat_box(image.best_width(), image.best_height(), {}, rgb(0x8090a0, 64));
    sprite.repeat_x = layer.repeat_x;
    sprite.repeat_y = layer.repeat_y;
    return sprite;
}

}  // namespace tilec
