#pragma once

#include "level/level_settings.hpp"
#include "level/provenance.hpp"

namespace tilec {

// Works out a map's collision, markers and mechanics. Throws a Failure if they are past a limit.
// `arrivals` are its starts if it has none of its own.
DerivedLevel derive_level(const Map& map, const LevelSettings& settings = {}, std::span<const Arrival> arrivals = {});

// Fills in the parts of a level that follow from the rest of it and from the map's properties.
void set_boundaries(Level& level, const Map& map);

// The layer with something solid in `box`, for a finding to name. Null if none is known.
const Layer* find_blocking_layer(const DerivedLevel& derived, const Rect& box);

}  // namespace tilec
