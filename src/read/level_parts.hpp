#pragma once

#include "map/map.hpp"
#include "read/level_fields.hpp"
#include "read/library.hpp"

// The records of a level file, turned back into the parts of a map.
namespace tilec {

// `offset` is the layer's, which the file has added to each position.
Object object_from(const Fields& fields, Point offset);
MapTileset tileset_from(const Fields& fields, Library& library);

// The level's columns and rows.
CellRect area_from(const Fields& root);

}  // namespace tilec
