#pragma once

#include "level/level.hpp"

namespace tilec {

// How far an infinite map reaches: its chunks, and the markers, mechanics and collision outside them.
CellRect play_area_of(const Level& level);

}  // namespace tilec
