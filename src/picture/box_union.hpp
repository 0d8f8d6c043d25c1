#pragma once

#include "map/plane.hpp"

#include <vector>

namespace tilec {

// Few rectangles that do not overlap and cover just what `boxes` cover. Besides a sort, the time is at most that of one
// pass over the rectangle around them all, however much they overlap.
std::vector<CellRect> union_of(std::span<const CellRect> boxes);

}  // namespace tilec
