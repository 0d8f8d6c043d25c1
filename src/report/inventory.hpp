#pragma once

#include "level/level.hpp"
#include "map/map.hpp"

#include <map>

namespace tilec {

// Tile ids from `first` to `last`, both included.
struct IdRange {
    std::uint32_t first = 0, last = 0;
};

struct TileUse {
    std::vector<IdRange> used, unused;  // Rising. Frames of a used tile's animation are used.
};

// What a map is made of.
struct Inventory {
    std::vector<PlacedLayer> layers;
    std::vector<std::size_t> contents;  // For each layer, its painted cells or its objects.
    std::vector<TileUse> tilesets;      // In the map's order.
    std::map<std::string, std::size_t> objects_by_class;
};

// `used_tiles` are the rising numbers of the tiles on the map's layers and objects.
Inventory take_inventory(const Map& map, std::span<const std::uint32_t> used_tiles);

// How many of each kind of mechanic a level has. Kinds that it lacks are left out.
std::map<std::string_view, std::size_t> count_mechanics(const Level& level);

std::size_t count_ids(std::span<const IdRange> ranges);

}  // namespace tilec
