#pragma once

#include "level/level.hpp"
#include "write/level/spelling.hpp"

// From a map and its level to the tree that schemas/level.schema.json describes. The tree points into both.
namespace tilec {

Value describe_level(const Spelling& spelling, const Map& map, const Level& level);
Value describe_tileset(const Spelling& spelling, const MapTileset& entry);
Value describe_object(const Spelling& spelling, const Map& map, const Object& object, Point offset);
Value describe_tile_shape(const Spelling& spelling, const Tileset& tileset, std::uint32_t id, const Object& shape);

// Gives layers and collision their cells: `rows` for the level's area, and `chunks` for what rows cannot hold.
class CellLayout {
public:
    CellLayout(const Spelling& spelling, const Map& map, const Level& level);

    template <class CellValue>
    void add_cells(Record& record, const Grid<CellValue>& grid) const;

private:
    const Spelling& spelling_;
    CellRect rows_;  // Empty if the level is too sparse for rows.
};

}  // namespace tilec
