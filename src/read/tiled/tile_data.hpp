#pragma once

#include "base/finding.hpp"
#include "map/map.hpp"
#include "read/tiled/stripped_map.hpp"

namespace tilec {

// The cells of a layer or chunk, still as text. They are most of a map, so they are decoded last, side by side.
struct EncodedChunk {
    enum class Form : std::uint8_t { csv, array, base64 };  // Unlike CSV, a JSON array has no empty fields.

    CellRect area;
    int line = 0;  // Where the text begins.
    Form form = Form::csv;
    std::optional<std::string_view> text;  // Followed in memory by something other than a digit or a space.
    std::vector<Gid> listed;               // In place of the text, for Encoding::xml.
};

// The chunks of each tile layer, in the order of for_each_layer.
using EncodedLayers = std::vector<std::vector<EncodedChunk>>;

// Fills the map's tile layers. If the chunks were read from a stripped map, they take their text from it.
void decode_tile_data(Map& map, EncodedLayers encoded, StrippedMap* stripped);

// Makes overlapping chunks disjoint; the later one wins.
void separate_chunks(Grid<Gid>& grid);

}  // namespace tilec
