#pragma once

#include "map/map.hpp"
#include "read/json/json_layers.hpp"

namespace tilec {

// In a map, the object may instead be a reference: `entry` gets its first gid and its source. `layers` reads the
// tiles' collision shapes.
Tileset read_tileset(JsonFile& json, JsonLayers& layers, Json value, MapTileset& entry);

}  // namespace tilec
