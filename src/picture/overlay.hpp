#pragma once

#include "picture/annotations.hpp"

// What is drawn over a map, as shapes on the screen. The PNG and the page both draw from this.
namespace tilec {

// From the back to the front, without those that have nothing to show. Shape objects are taken from `layers`.
std::vector<Feature> overlay_of(const Map& map, std::span<const PlacedLayer> layers, const Level& level,
                                const Annotations& annotations);

// The outline of a shape object; empty for one that is hidden, a tile or text.
std::vector<Point> shape_line(const Map& map, const PlacedLayer& layer, const Object& object);

// The box of the cell that a finding is about.
std::optional<Rect> place_of(const Map& map, const Finding& finding);

}  // namespace tilec
