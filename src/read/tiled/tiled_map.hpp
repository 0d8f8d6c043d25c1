#pragma once

#include "read/library.hpp"
#include "read/lost_tilesets.hpp"

namespace tilec {

// Reads a map whose text is XML or JSON, and all that it refers to. Throws a Failure with file and line.
Map read_tiled_map(Source source, Library& library, const Path& types_file = {},
                   LostTilesets lost = LostTilesets::refuse);

}  // namespace tilec
