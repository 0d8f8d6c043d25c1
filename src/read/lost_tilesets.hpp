#pragma once

#include <cstdint>

namespace tilec {

// What happens if a map's tileset is not there: an error, or a warning and tiles that are no more than their gids.
enum class LostTilesets : std::uint8_t { refuse, allow };

}  // namespace tilec
