#pragma once

#include "level/level_settings.hpp"

namespace tilec {

// Works out a map's collision, markers and mechanics. Throws a Failure if they are past a limit.
Level derive_level(const Map& map, const LevelSettings& settings = {});

// The layer with something solid in `box`, for a finding to name. Null if it is the map's edge that blocks.
const Layer* find_blocking_layer(const Map& map, const Level& level, const Rect& box);

}  // namespace tilec
