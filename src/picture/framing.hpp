#pragma once

#include "picture/annotations.hpp"

// Which part of the screen an annotated picture shows.
namespace tilec {

// `map_region`, with room for the routes and findings that lie outside it.
Rect with_annotations(const Map& map, const Rect& map_region, const Annotations& annotations);

// The part of `whole` around the map's first failure. Nothing if no failure has a place, or all fits on a screen.
std::optional<Rect> around_failure(const Map& map, const Rect& whole, const Annotations& annotations);

}  // namespace tilec
