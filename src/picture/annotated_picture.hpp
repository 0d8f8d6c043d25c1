#pragma once

#include "picture/annotations.hpp"
#include "picture/view.hpp"

namespace tilec {

// Lays out an annotated picture: the title and verdict, the map with its overlay and rulers, the legend, the findings.
Bitmap lay_out_annotated_picture(const Map& map, const Artwork& artwork, const View& view, const Level& level,
                                 const Annotations& annotations);

}  // namespace tilec
