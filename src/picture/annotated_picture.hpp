#pragma once

#include "picture/annotations.hpp"
#include "picture/view.hpp"

namespace tilec {

// Lays out an annotated picture: the title and verdict, the map with its overlay and rulers, the legend, the findings.
// If `whole` is more than the view's region, a small overview of it stands under the map.
Bitmap lay_out_annotated_picture(const Map& map, const Artwork& artwork, const View& view, const Rect& whole,
                                 const Level& level, const Annotations& annotations);

}  // namespace tilec
