#pragma once

#include "read/library.hpp"
#include "read/lost_tilesets.hpp"

// Turns what a file says into what it means: external tilesets, templates, tiles and classes, applied once for every
// format. Both throw a Failure with file and line.
namespace tilec {

std::shared_ptr<const Tileset> resolve(Tileset tileset, const Project& project, Library& library);

// The map's `project` is already set.
void resolve(Map& map, Library& library, LostTilesets lost = LostTilesets::refuse);

}  // namespace tilec
