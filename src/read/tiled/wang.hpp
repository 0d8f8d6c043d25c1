#pragma once

#include "map/tileset.hpp"
#include "read/tiled/field.hpp"

namespace tilec {

// Builds a Wang set from the form that any version of Tiled writes.
class WangSetBuilder {
public:
    enum class List : std::uint8_t { all, edge, corner };  // Before Tiled 1.5, edges and corners had a list each.

    WangSet set;

    void add_colour(WangColour colour, List list);
    // `wang_id` is eight numbers with commas between them or, in old TMX files, one hexadecimal number.
    void add_tile(std::uint32_t tile, const Field& wang_id);
    // An old terrain tile: four indices, for top-left, top-right, bottom-left and bottom-right.
    void add_terrain_tile(std::uint32_t tile, const Field& corners);

    WangSet finish();
    // Adds the terrains to the tileset as the corner set that Tiled makes of them, if there are any.
    void finish_terrains(Tileset& tileset);

private:
    std::vector<std::uint8_t> edge_colours_, corner_colours_;
};

}  // namespace tilec
