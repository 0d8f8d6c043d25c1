#pragma once

#include "map/map.hpp"
#include "map/transform.hpp"

// Where tiles and objects fall on the screen, before their layer's offset.
namespace tilec {

// From the pixels of a tile's image to the screen, relative to a cell's anchor: size, flips and drawing offset.
Transform place_on_anchor(const Map& map, Gid gid);

// From the pixels of a tile object's image to the screen.
Transform place_tile_object(const Map& map, const Object& object);

// The corners of an object on the screen. Curves become short lines; a point is one corner.
std::vector<Point> outline_of(const Map& map, const Object& object);

// The same for a tile's collision shape, in the pixels of the tile's image.
std::vector<Point> outline_in_tile(const Tileset& tileset, std::uint32_t id, const Object& shape);

// The upright box around an object as Tiled draws it.
Rect bounds_of(const Map& map, const Object& object);

}  // namespace tilec
