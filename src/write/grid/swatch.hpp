#pragma once

#include "map/map.hpp"

// The tiles of most grid formats have no pictures, so they are given plain colours.
namespace tilec {

// The tile's own `color`, else one for its role, else one for its id.
Colour colour_of(const Tile& tile);

// A copy of a map that was read from a grid, with a picture inside each tile that has none, to paint with in Tiled.
Map with_swatches(Map map);

}  // namespace tilec
