#pragma once

#include "map/map.hpp"

namespace tilec {

// Where a level file says that an object is: on the screen or, for a tile's shape, on the tile's image.
struct ObjectPlace {
    Rect bounds;
    std::optional<Point> position, size;  // Unless they follow from the bounds.
    std::optional<Point> map_position;    // Where Tiled's own coordinates are not pixels.
    std::vector<Point> outline;           // If the object is turned or projected.
};

bool has_points(const Object& object);

// `offset` is the layer's, which a level file adds to each position.
ObjectPlace place_of(const Map& map, const Object& object, Point offset);
ObjectPlace place_of(const Tileset& tileset, std::uint32_t tile, const Object& shape);
// The reverse of both: sets the object's position and size.
void restore(Object& object, const ObjectPlace& place, Point offset);

}  // namespace tilec
