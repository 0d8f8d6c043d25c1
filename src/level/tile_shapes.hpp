#pragma once

#include "level/casting.hpp"
#include "map/transform.hpp"

namespace tilec {

// One collision shape of a tile, in the pixels of the tile's image.
struct TileShape {
    Roles kinds;
    std::vector<Point> points;
    bool closed = true;

    std::vector<Point> placed(const Transform& transform) const;
};

// Points and text in Tiled's collision editor mark places, and cover nothing.
bool can_collide(const Object& shape);

// From Tiled's collision editor or else from the settings. Nothing if the tile has none, and so collides whole.
std::optional<std::vector<TileShape>> shapes_of(const Subject& subject, Roles roles, const Casting& casting,
                                                const LevelSettings& settings);

}  // namespace tilec
