#pragma once

#include "map/layer.hpp"

namespace tilec {

enum class Alignment : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    centre,
    right,
    bottom_left,
    bottom,
    bottom_right,
    unspecified
};
template <>
inline constexpr auto names_of<Alignment> = spellings("topleft", "top", "topright", "left", "center", "right",
                                                      "bottomleft", "bottom", "bottomright", "unspecified");

struct Frame {
    std::uint32_t tile = 0;  // A local id.
    int duration = 0;        // Milliseconds.
};

struct Tile {
    std::uint32_t id = 0;
    int line = 0;
    std::string class_name;
    double probability = 1;
    Image image;    // In a collection.
    CellRect part;  // The pixels of that image to use; empty for all.
    std::vector<Frame> animation;
    std::optional<Layer> shapes;  // Collision shapes: an object layer.
    Properties properties;
};

struct WangColour {
    std::string name, class_name;
    Colour colour;
    int tile = -1;
    double probability = 1;
    Properties properties;
};

struct WangTile {
    std::uint32_t tile = 0;
    std::array<std::uint8_t, 8> colours{};  // Clockwise from the top; 0 is unset, 1 the first colour.
};

// Terrains and the two colour lists of old files are converted to this form.
struct WangSet {
    std::string name, class_name;
    std::string type = "mixed";
    int tile = -1;
    std::vector<WangColour> colours;
    std::vector<WangTile> tiles;
    Properties properties;
};

struct ExportSettings {
    FileRef target;
    std::string format;

    bool empty() const { return target.empty() && format.empty(); }
};

struct Tileset {
    std::string file;  // Where it is written: its own file, or the map's.
    int line = 0;
    std::string name, class_name;
    int tile_width = 0, tile_height = 0, margin = 0, spacing = 0;
    int columns = 0, tile_count = 0;  // Worked out from the image where its size is known.
    Alignment object_alignment = Alignment::unspecified;
    bool render_at_grid_size = false, preserve_aspect = false;
    std::optional<Colour> background;
    Image image;  // Empty in a collection.
    Point tile_offset;
    bool isometric_grid = false;
    int grid_width = 0, grid_height = 0;  // 0 if not stated.
    bool may_flip_x = false, may_flip_y = false, may_rotate = false, prefer_untransformed = false;
    ExportSettings export_settings;
    std::vector<Tile> tiles;  // Those with data of their own, in display order. Call index_tiles after a change.
    std::vector<WangSet> wang_sets;
    Properties properties;
    Findings problems;  // As in Map. Those of an embedded tileset are its map's.

    void index_tiles();
    const Tile* find(std::uint32_t id) const;
    bool is_collection() const { return image.empty(); }
    // False only where the tileset is known to lack the id.
    bool has(std::uint32_t id) const;
    // How many gids the tileset takes up: its highest id + 1.
    std::uint32_t id_range() const;
    // The image that holds a tile (null if none does), and the tile's pixels within it.
    const Image* image_of(std::uint32_t id) const;
    CellRect pixels_of(std::uint32_t id) const;

    std::vector<std::uint32_t> by_id;  // Positions in `tiles`, by rising id.
};

}  // namespace tilec
