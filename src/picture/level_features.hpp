#pragma once

#include "level/level.hpp"
#include "picture/feature.hpp"

namespace tilec {

// A level's collision, zones, mechanics and markers, from the back to the front. Some may have nothing to show.
std::vector<Feature> features_of(const Level& level);

}  // namespace tilec
