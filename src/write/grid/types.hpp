#pragma once

#include "write/grid/source.hpp"

#include <map>

namespace tilec {

// What a grid format's table says of one id.
struct TileType {
    Tile tile;
    std::optional<Role> kind;  // Of collision, wherever it stands on the main layer.
    bool is_placed = false;    // On the main layer.
    bool is_marker = false;

    bool is_solid() const;
};

// The ids of the main layer and of every tile with data, and their types. Collision that these cannot express is noted
// among the losses, except for mixed cells if `keeps_mixed` is set.
std::map<std::uint32_t, TileType> tile_types(GridSource& source, bool keeps_mixed);

}  // namespace tilec
