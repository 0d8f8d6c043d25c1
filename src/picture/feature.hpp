#pragma once

#include "picture/bitmap.hpp"

#include <string>
#include <string_view>

namespace tilec {

inline Point nearest_point(const Rect& box, Point to) {
    return {std::clamp(to.x, box.x, box.right()), std::clamp(to.y, box.y, box.bottom())};
}

// How one kind of thing is drawn.
struct Style {
    std::string_view name;  // In the legend.
    Colour colour;
    std::uint8_t fill = 0;  // The alpha inside the union of its boxes and polygons.
    double line_width = 2;  // Pixels of the picture, whatever its scale.
};

// It is drawn beside its place, and no label covers that place.
struct Label {
    std::string text;
    Rect place;
};

// One entry of the legend, and its shapes on the screen.
struct Feature {
    Style style;
    std::vector<Rect> boxes;
    std::vector<std::vector<Point>> polygons, lines, dashed_lines;
    std::vector<Label> labels;
    std::string subject;  // What it is in this map, if the style's name does not say.
    bool moves = false;   // During a replay, its boxes and polygons give way to the replay's movers.

    bool has_area() const { return !boxes.empty() || !polygons.empty(); }
    std::string name() const { return std::string{style.name} + (subject.empty() ? "" : ": " + subject); }

    void add_label(std::string_view text, const Rect& place) {
        constexpr std::size_t most_labels = 12;  // More would hide the map.
        if (labels.size() < most_labels) labels.push_back({std::string{text}, place});
    }
};

}  // namespace tilec
