#pragma once

#include "map/transform.hpp"
#include "picture/feature.hpp"
#include "picture/font.hpp"

namespace tilec {

// For a transform that only scales and moves.
Rect transformed(const Rect& box, const Transform& transform);

// Draws the text, badges and overlay of an annotated picture. Places are the bitmap's pixels; lines are
// `zoom` times as thick as usual, to suit a large picture.
class Pen {
public:
    Pen(Bitmap& target, double zoom) : stencil_{target}, zoom_{zoom} {}

    void clip(const CellRect& area) { stencil_.clip(area); }
    void fill(const Rect& box, Colour colour);
    void write(const Font& font, std::string_view text, Point start, Colour colour);
    // Dark text in a capsule.
    void badge(const Font& font, std::string_view text, Point centre, Colour colour);
    static Point badge_size(const Font& font, std::string_view text);
    // All but its labels.
    void draw(const Feature& feature, const Transform& to_pixels);

private:
    void add_dashes(Point from, Point to, double width);

    Stencil stencil_;
    double zoom_;
};

}  // namespace tilec
