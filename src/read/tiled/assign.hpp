#pragma once

#include "map/map.hpp"
#include "read/tiled/field.hpp"

// The plain fields that XML and JSON share, so that each front end deals only with its own nesting.
// Names that are not known are ignored, as Tiled does.
namespace tilec {

void assign(Map& map, const Field& field);
void assign(Layer& layer, const Field& field);
void assign(Object& object, const Field& field);
void assign(Text& text, const Field& field);
void assign(Tileset& tileset, const Field& field);
void assign(Tile& tile, const Field& field);
void assign(WangSet& set, const Field& field);
void assign(WangColour& colour, const Field& field);
void assign(Frame& frame, const Field& field);
void assign(Point& point, const Field& field);
void assign(CellRect& area, const Field& field);
void assign(MapTileset& entry, const Field& field, const Path& folder);
void assign(ExportSettings& settings, const Field& field, const Path& folder);
void assign_chunk_size(Map& map, const Field& field);
void assign_grid(Tileset& tileset, const Field& field);
void assign_transformations(Tileset& tileset, const Field& field);

// The shape that an XML child or JSON key of an object stands for, if any.
std::optional<Shape> shape_marked_by(std::string_view name);

}  // namespace tilec
