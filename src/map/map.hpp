#pragma once

#include "map/geometry.hpp"
#include "map/project.hpp"
#include "map/tileset.hpp"

namespace tilec {

enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };
template <>
inline constexpr auto names_of<RenderOrder> = spellings("right-down", "right-up", "left-down", "left-up");

struct MapTileset {
    std::uint32_t first_gid = 1;
    std::shared_ptr<const Tileset> tileset;
    FileRef source;  // Empty if the tileset is embedded.
    int line = 0;
    bool only_from_template = false;  // The map's file does not list it.
};

// The tile that a gid names.
struct TileRef {
    const MapTileset* owner = nullptr;  // Null if the gid is empty or below every tileset.
    std::uint32_t id = 0;

    explicit operator bool() const { return owner != nullptr; }
    const Tileset& tileset() const { return *owner->tileset; }
    const Tile* data() const { return owner ? tileset().find(id) : nullptr; }
};

// A map as Tiled means it, whatever file it came from.
struct Map {
    static constexpr int usual_chunk_size = 16;

    std::string file;
    int line = 1;
    std::string version, tiled_version, class_name;
    Geometry geometry;
    RenderOrder render_order = RenderOrder::right_down;
    bool infinite = false;
    bool from_grid = false;  // Read from one of the plain grid formats.
    Point parallax_origin;
    std::optional<Colour> background;
    int compression_level = -1;
    int next_layer_id = 0, next_object_id = 0;  // Above every id in use.
    int chunk_width = usual_chunk_size, chunk_height = usual_chunk_size;
    ExportSettings export_settings;
    Properties properties;
    std::vector<MapTileset> tilesets;  // By rising first gid.
    std::vector<Layer> layers;
    std::shared_ptr<const Project> project = std::make_shared<Project>();
    Findings problems;  // What looked wrong in the file, but did not stop it from being read.

    TileRef tile(Gid gid) const;
    // The cells of the map: its stated size or, if it is infinite, the box around all chunks.
    CellRect area() const;
    // Every other file that was read for this map, sorted. Images are not among them.
    std::vector<std::string> dependencies() const;
    Location at(int line_in_file) const { return {file, line_in_file}; }
};

}  // namespace tilec
