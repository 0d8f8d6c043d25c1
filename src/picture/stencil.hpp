#pragma once

#include "picture/bitmap.hpp"

namespace tilec {

// Collects shapes and paints their union, so that a translucent colour is even where they overlap.
// Coordinates are the target's pixels.
class Stencil {
public:
    explicit Stencil(Bitmap& target);

    // Later shapes are cut to this area.
    void clip(const CellRect& area) { clip_ = area.intersected(target_.area()); }

    // Edges are moved to whole pixels, so that neighbours join; a box never vanishes.
    void add_boxes(std::span<const Rect> boxes);
    void add_polygon(std::span<const Point> corners);
    // Smooth, with round ends, so a line of no length is a disc.
    void add_line(Point from, Point to, double width);
    void add_lines(std::span<const Point> points, double width);
    // `mask` has the coverage of each pixel of `area`, top row first. Where masks overlap, their coverage adds up.
    void add_mask(const CellRect& area, const std::uint8_t* mask);
    bool may_show(const Rect& box) const { return !pixels_touched(box, clip_).empty(); }

    // Both leave the stencil empty. `rim` is the colour of the union's outermost pixels.
    void paint(Colour colour) { paint(colour, colour, 0); }
    void paint(Colour colour, Colour rim, int rim_width);

private:
    struct Span {
        int begin = 0, end = 0;
    };

    std::uint8_t* row(int y) { return &coverage_[static_cast<std::size_t>(y) * target_.width]; }
    // Notes that these pixels of row `y` may be covered.
    void touch(int y, int begin, int end);
    void fill(const CellRect& area);
    void cover(int x, int y, double share);
    std::uint8_t coverage_around(int x, int y, int distance);

    Bitmap& target_;
    CellRect clip_;
    std::vector<std::uint8_t> coverage_;
    std::vector<Span> spans_;  // For each row.
    std::vector<int> touched_rows_;
};

}  // namespace tilec
