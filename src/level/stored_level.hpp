#pragma once

#include "level/level_settings.hpp"
#include "read/source.hpp"

namespace tilec {

// derive_level for a level file, where `map` is its read_level_as_map. The collision, markers and mechanics are those
// that the file holds and a game will use: the settings and layers that they came from may be gone.
Level read_stored_level(const Source& source, const Map& map, const LevelSettings& settings = {});

}  // namespace tilec
