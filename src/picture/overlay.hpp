#pragma once

#include "picture/annotations.hpp"

// What is drawn over a map, as shapes on the screen. The PNG and the page both draw from this.
namespace tilec {

struct Label {
    std::string text;
    Point foot;  // The middle of its lower edge.
};

// One entry of the legend.
struct Feature {
    std::string_view name;
    Colour colour;
    std::uint8_t fill = 0;  // The alpha inside the union of its boxes and polygons.
    double line_width = 2;  // Pixels of the picture, whatever its scale.
    std::vector<Rect> boxes;
    std::vector<std::vector<Point>> polygons, lines, dashed_lines;
    std::vector<Label> labels;

    bool has_area() const { return !boxes.empty() || !polygons.empty(); }
};

// From the back to the front, without those that have nothing to show. Shape objects are taken from `layers`.
std::vector<Feature> overlay_of(const Map& map, std::span<const PlacedLayer> layers, const Level& level,
                                const Annotations& annotations);

// The box of the cell that a finding is about.
std::optional<Rect> place_of(const Map& map, const Finding& finding);

}  // namespace tilec
