#include "picture/pen.hpp"

#include "picture/palette.hpp"

namespace tilec {
namespace {

// Under lines and badges, so that they show on art of any colour.
constexpr Colour halo = palette::with_alpha(palette::background, 150);

std::vector<Point> transformed_points(std::vector<Point> points, const Transform& transform) {
    std::ranges::transform(points, points.begin(), transform);
    return points;
}

}  // namespace

Rect transformed(const Rect& box, const Transform& transform) {
    return bounds_of(std::array{transform({box.x, box.y}), transform({box.right(), box.bottom()})});
}

void Pen::fill(const Rect& box, Colour colour) {
    stencil_.add_boxes(std::array{box});
    stencil_.paint(colour);
}

void Pen::write(const Font& font, std::string_view text, Point start, Colour colour) {
    font.write(stencil_, text, start);
    stencil_.paint(colour);
}

Point Pen::badge_size(const Font& font, std::string_view text) {
    const double height = font.size * 1.55;
    return {std::max(font.width_of(text) + font.size * 0.9, height), height};
}

void Pen::badge(const Font& font, std::string_view text, Point centre, Colour colour) {
    const Point size = badge_size(font, text), half_spine{(size.x - size.y) / 2, 0};
    for (const auto& [paint, extra] : {std::pair{halo, 3 * zoom_}, {colour, 0.0}}) {
        stencil_.add_line(centre - half_spine, centre + half_spine, size.y + extra);
        stencil_.paint(paint);
    }
    write(font, text, centre - Point{font.width_of(text) / 2, font.size * 0.04}, palette::background);
}

void Pen::add_dashes(Point from, Point to, double width) {
    constexpr double most_dashes = 10'000;  // The line may run far outside the picture.
    const Point along = to - from;
    const double periods = std::sqrt(along.x * along.x + along.y * along.y) / (10 * zoom_);
    const auto dashes = static_cast<int>(std::clamp(periods, 1.0, most_dashes));
    const auto at = [&](double dash) { return from + Point{along.x * dash / dashes, along.y * dash / dashes}; };
    for (int dash = 0; dash < dashes; ++dash) stencil_.add_line(at(dash + 0.3), at(dash + 0.7), width);
}

void Pen::draw(const Feature& feature, const Transform& to_pixels) {
    const double width = feature.style.line_width * zoom_;
    std::vector<Rect> boxes = feature.boxes;
    for (Rect& box : boxes) box = transformed(box, to_pixels);
    stencil_.add_boxes(boxes);
    for (const std::vector<Point>& polygon : feature.polygons)
        stencil_.add_polygon(transformed_points(polygon, to_pixels));
    stencil_.paint(palette::with_alpha(feature.style.colour, feature.style.fill), feature.style.colour,
                   static_cast<int>(width));

    const auto stroke = [&](double thickness, Colour colour) {
        for (const std::vector<Point>& line : feature.lines)
            stencil_.add_lines(transformed_points(line, to_pixels), thickness);
        for (const std::vector<Point>& line : feature.dashed_lines)
            for (std::size_t i = 1; i < line.size(); ++i)
                add_dashes(to_pixels(line[i - 1]), to_pixels(line[i]), thickness);
        stencil_.paint(colour);
    };
    if (feature.style.colour.alpha == 255) stroke(width + 2 * zoom_, halo);
    stroke(width, feature.style.colour);
}

}  // namespace tilec
