#pragma once

#include "level/provenance.hpp"
#include "write/losses.hpp"

#include <unordered_set>

namespace tilec {

// A map on its way into one of the grid formats. Making it notes the losses that all of them share; the `lose`
// functions note those of the formats that call them.
class GridSource {
public:
    GridSource(const Map& source_map, const DerivedLevel& derived, Losses& all_losses);

    const Map& map;
    const Level& level;
    const Provenance& provenance;
    Losses& losses;
    const CellRect area;                    // At least one cell, also if an infinite map has none.
    std::vector<const Layer*> tile_layers;  // In drawing order.
    const Layer* main = nullptr;            // The one that best matches the collision, if there is any.
    Chunk<Gid> tiles;                       // Of the main layer.
    Chunk<Coverage> collision;

    // "column 3, row 2", for an index into `tiles`.
    std::string place(std::size_t index) const;
    // Those that stand on the layer, without their flips, in rising order.
    static std::vector<std::uint32_t> numbers_in(const Layer& layer);

    void lose_other_layers();
    void lose_objects(const std::unordered_set<const Object*>& held = {});
    void lose_map_properties();
    // Leaves out those that only say what a tile is to the player.
    void lose_tile_properties();

private:
    void note_layer(const PlacedLayer& placed);
    void choose_main();
};

// The loss of a cell whose coverage is mixed.
inline constexpr std::string_view mixed_cells = "cells that are partly covered, or of two kinds";

// Nothing for an empty or a mixed cell.
std::optional<Role> role_of(Coverage coverage);

// Whether the property tells tilec how to read the map, and is no data of the game's.
bool is_setting(const Property& property);

}  // namespace tilec
