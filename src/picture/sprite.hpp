#pragma once

#include "map/transform.hpp"
#include "picture/blend.hpp"

namespace tilec {

// A part of a bitmap, and how it lies around the point at which it is put.
struct Sprite {
    const Bitmap* bitmap = nullptr;
    CellRect part;        // Within the bitmap, and not empty.
    Transform placement;  // From the pixels of `part`.
    Colour tint = rgb(0xffffff);
    bool repeat_x = false, repeat_y = false;

    // The upright box around it after `transform`, which stands in for `placement`.
    Rect bounds(const Transform& transform) const;
};

// Draws sprites into some rows of a bitmap, taking the nearest pixel.
class SpriteBrush {
public:
    SpriteBrush(Bitmap& target, const CellRect& clip) : target_{target}, clip_{clip} {}

    // `transform` leads from the pixels of the sprite's part to those of the target.
    void draw(const Sprite& sprite, const Transform& transform, Colour tint, Blend blend);

private:
    void copy(const Sprite& sprite, Point corner, Colour tint, Blend blend);
    void resample(const Sprite& sprite, const Transform& transform, const Rect& box, Colour tint, Blend blend);

    Bitmap& target_;
    CellRect clip_;
    std::vector<Pixel> row_;
};

}  // namespace tilec
