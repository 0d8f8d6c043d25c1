#include "picture/sprite.hpp"

#include <array>

namespace tilec {
namespace {

// Just short of a pixel's centre, so that an edge that runs through the centre falls to one side, as it does in Tiled.
constexpr double sample_offset = 0.5 - 1.0 / 1024;

// Not finite if the transform flattens the plane.
Transform inverse(const Transform& t) {
    const double determinant = t.xx * t.yy - t.xy * t.yx;
    return Transform::translation(Point{} - t.offset)
        .then({t.yy / determinant, -t.xy / determinant, -t.yx / determinant, t.xx / determinant});
}

double wrapped(double value, int period) {
    return value - std::floor(value / period) * period;
}

}  // namespace

Rect Sprite::bounds(const Transform& transform) const {
    constexpr double endless = 0x1p40;
    const Point low{repeat_x ? -endless : 0, repeat_y ? -endless : 0};
    const Point high{repeat_x ? endless : part.width, repeat_y ? endless : part.height};
    return bounds_of(
        std::array{transform(low), transform({high.x, low.y}), transform(high), transform({low.x, high.y})});
}

void SpriteBrush::draw(const Sprite& sprite, const Transform& transform, Colour tint, Blend blend) {
    const bool only_moves = transform.xx == 1 && transform.yy == 1 && transform.xy == 0 && transform.yx == 0;
    if (only_moves && !sprite.repeat_x && !sprite.repeat_y) return copy(sprite, transform.offset, tint, blend);

    const Rect box = sprite.bounds(transform);
    if (box.width >= 1 || box.height >= 1) return resample(sprite, transform, box, tint, blend);
    // It might fall between the samples, and a sparse map that is scaled far down would then show nothing.
    const Point centre = box.centre();
    const CellRect middle{sprite.part.x + sprite.part.width / 2, sprite.part.y + sprite.part.height / 2, 1, 1};
    copy({sprite.bitmap, middle}, {std::floor(centre.x), std::floor(centre.y)}, tint, blend);
}

void SpriteBrush::copy(const Sprite& sprite, Point corner, Colour tint, Blend blend) {
    const Rect box{std::floor(corner.x + 0.5), std::floor(corner.y + 0.5), static_cast<double>(sprite.part.width),
                   static_cast<double>(sprite.part.height)};
    const CellRect area = pixels_touched(box, clip_);
    if (area.empty()) return;
    const int source_x = sprite.part.x + static_cast<int>(area.x - box.x);
    for (int y = area.y; y < area.bottom(); ++y)
        blend_row({&sprite.bitmap->at(source_x, sprite.part.y + static_cast<int>(y - box.y)),
                   static_cast<std::size_t>(area.width)},
                  &target_.at(area.x, y), tint, blend);
}

void SpriteBrush::resample(const Sprite& sprite, const Transform& transform, const Rect& box, Colour tint,
                           Blend blend) {
    const CellRect area = pixels_touched(box, clip_), part = sprite.part;
    if (area.empty()) return;
    const Transform back = inverse(transform);
    row_.resize(static_cast<std::size_t>(area.width));
    for (int y = area.y; y < area.bottom(); ++y) {
        Point next = back({area.x + sample_offset, y + sample_offset});
        for (Pixel& pixel : row_) {
            const double u = sprite.repeat_x ? wrapped(next.x, part.width) : next.x;
            const double v = sprite.repeat_y ? wrapped(next.y, part.height) : next.y;
            const bool inside = u >= 0 && u < part.width && v >= 0 && v < part.height;
            pixel = inside ? sprite.bitmap->at(part.x + static_cast<int>(u), part.y + static_cast<int>(v)) : Pixel{};
            next = next + Point{back.xx, back.yx};
        }
        blend_row(row_, &target_.at(area.x, y), tint, blend);
    }
}

}  // namespace tilec
