#include "picture/stencil.hpp"

#include "picture/box_union.hpp"

namespace tilec {
namespace {

Rect on_whole_pixels(const Rect& box) {
    const double left = std::round(box.x), top = std::round(box.y);
    return {left, top, std::max(std::round(box.right()) - left, 1.0), std::max(std::round(box.bottom()) - top, 1.0)};
}

double distance_to_line(Point point, Point from, Point to) {
    const Point along = to - from, away = point - from;
    const double squared_length = along.x * along.x + along.y * along.y;
    const double share =
        squared_length == 0 ? 0 : std::clamp((away.x * along.x + away.y * along.y) / squared_length, 0.0, 1.0);
    const Point gap = away - Point{along.x * share, along.y * share};
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
}

}  // namespace

Stencil::Stencil(Bitmap& target)
    : target_{target}, clip_{target.area()}, coverage_(target.pixels.size()),
      spans_(static_cast<std::size_t>(target.height)) {}

void Stencil::touch(int y, int begin, int end) {
    if (begin >= end) return;
    Span& span = spans_[y];
    if (span.end == 0) touched_rows_.push_back(y);
    span = {span.end == 0 ? begin : std::min(span.begin, begin), std::max(span.end, end)};
}

void Stencil::cover(int x, int y, double share) {
    if (share > 0) row(y)[x] = std::max(row(y)[x], static_cast<std::uint8_t>(std::min(share * 256, 255.0)));
}

void Stencil::fill(const CellRect& area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        std::fill_n(row(y) + area.x, area.width, 255);
        touch(y, area.x, area.right());
    }
}

void Stencil::add_boxes(std::span<const Rect> boxes) {
    std::vector<CellRect> areas(boxes.size());
    std::ranges::transform(boxes, areas.begin(),
                           [&](const Rect& box) { return pixels_touched(on_whole_pixels(box), clip_); });
    for (const CellRect& area : union_of(areas)) fill(area);
}

// Takes the pixels whose centres are inside, so that neighbours join without a seam.
void Stencil::add_polygon(std::span<const Point> corners) {
    if (corners.empty()) return;
    const CellRect area = pixels_touched(bounds_of(corners), clip_);
    std::vector<double> crossings;
    for (int y = area.y; y < area.bottom() && !area.empty(); ++y) {
        const double middle = y + 0.5;
        crossings.clear();
        Point from = corners.back();
        for (const Point to : corners) {
            if ((from.y <= middle) != (to.y <= middle))
                crossings.push_back(std::round(from.x + (middle - from.y) * (to.x - from.x) / (to.y - from.y)));
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 1; i < crossings.size(); i += 2)
            fill(pixels_touched({crossings[i - 1], static_cast<double>(y), crossings[i] - crossings[i - 1], 1}, area));
    }
}

void Stencil::add_line(Point from, Point to, double width) {
    const double reach = width / 2 + 0.5;
    if (from.y > to.y) std::swap(from, to);
    const CellRect rows = pixels_touched({0, from.y - reach, 0, to.y - from.y + 2 * reach}, clip_);
    const auto x_at = [&](double y) {
        return y <= from.y ? from.x : y >= to.y ? to.x : from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
    };
    for (int y = rows.y; y < rows.bottom(); ++y) {
        const double above = x_at(y - reach), below = x_at(y + 1 + reach);
        const CellRect run =
            pixels_touched({std::min(above, below) - reach, 0, std::abs(above - below) + 2 * reach, 0}, clip_);
        for (int x = run.x; x < run.right(); ++x) cover(x, y, reach - distance_to_line({x + 0.5, y + 0.5}, from, to));
        touch(y, run.x, run.right());
    }
}

void Stencil::add_lines(std::span<const Point> points, double width) {
    if (points.size() == 1) add_line(points[0], points[0], width);
    for (std::size_t i = 1; i < points.size(); ++i) add_line(points[i - 1], points[i], width);
}

void Stencil::add_mask(const CellRect& area, const std::uint8_t* mask) {
    const CellRect shown = area.intersected(clip_);
    for (int y = shown.y; y < shown.bottom(); ++y) {
        const std::uint8_t* const from = mask + std::ptrdiff_t{y - area.y} * area.width;
        for (int x = shown.x; x < shown.right(); ++x)
            row(y)[x] = static_cast<std::uint8_t>(std::min(row(y)[x] + from[x - area.x], 255));
        touch(y, shown.x, shown.right());
    }
}

// The least of the four pixels at this distance. What is cut off by the clip counts as covered, and gets no rim.
std::uint8_t Stencil::coverage_around(int x, int y, int distance) {
    const auto at = [&](Cell pixel) -> std::uint8_t { return clip_.contains(pixel) ? row(pixel.y)[pixel.x] : 255; };
    return std::min({at({x - distance, y}), at({x + distance, y}), at({x, y - distance}), at({x, y + distance})});
}

void Stencil::paint(Colour colour, Colour rim, int rim_width) {
    const Pixel inner = to_pixel(colour), outer = to_pixel(rim);
    for (const int y : touched_rows_) {
        for (int x = spans_[y].begin; x < spans_[y].end; ++x) {
            const std::uint8_t share = row(y)[x];
            if (share == 0) continue;
            const std::uint8_t inside = rim_width == 0 ? 255 : coverage_around(x, y, rim_width);
            const Pixel ink = inside == 255 ? inner : over(faded(outer, 255 - inside), inner);
            target_.at(x, y) = over(faded(ink, share), target_.at(x, y));
        }
    }
    for (const int y : touched_rows_) {
        std::fill(row(y) + spans_[y].begin, row(y) + spans_[y].end, 0);
        spans_[y] = {};
    }
    touched_rows_.clear();
}

}  // namespace tilec
