#pragma once

#include "write/tiled/cells.hpp"
#include "write/tiled/fields.hpp"

// The parts of a Tiled map, in either format. They follow Tiled's own order, and leave out what it leaves out.
namespace tilec {

void write_map(TiledFields& fields, const Map& map, const ExportOptions& options);
// The fields and parts, for an element or object that is already open.
void write_tileset(TiledFields& fields, const Tileset& tileset);
void write_layers(TiledFields& fields, const std::vector<Layer>& layers, const Map& map, const EncodedCells& cells);
void write_object_layer(TiledFields& fields, const Layer& layer);
void write_area(TiledPrinter& out, const CellRect& area);

}  // namespace tilec
