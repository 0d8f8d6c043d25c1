#pragma once

#include "picture/annotations.hpp"
#include "picture/view.hpp"

namespace tilec {

// Lays out an annotated picture: the title and verdict, the map with its overlay and rulers, the legend, the findings.
Bitmap draw_poster(const Map& map, const Artwork& artwork, const View& view, const Level& level,
                   const Annotations& annotations);

}  // namespace tilec
