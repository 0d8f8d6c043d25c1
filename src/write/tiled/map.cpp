#include "write/tiled/parts.hpp"

namespace tilec {
namespace {

void write_geometry(TiledFields& fields, const Map& map) {
    TiledPrinter& out = fields.out;
    const Geometry& geometry = map.geometry;
    out.number("width", geometry.width);
    out.number("height", geometry.height);
    out.number("tilewidth", geometry.tile_width);
    out.number("tileheight", geometry.tile_height);
    out.flag("infinite", map.infinite);
    if (geometry.orientation == Orientation::hexagonal || geometry.hex_side != 0)
        out.number("hexsidelength", geometry.hex_side);
    if (geometry.is_staggered() || geometry.stagger_x || geometry.stagger_even) {
        out.text("staggeraxis", geometry.stagger_x ? "x" : "y");
        out.text("staggerindex", geometry.stagger_even ? "even" : "odd");
    }
    fields.number("skewx", geometry.skew_x);
    fields.number("skewy", geometry.skew_y);
}

void write_editor_settings(TiledFields& fields, const Map& map) {
    const bool has_chunk_size = map.chunk_width != Map::usual_chunk_size || map.chunk_height != Map::usual_chunk_size;
    if (!has_chunk_size && map.export_settings.empty()) return;
    fields.out.open("editorsettings");
    if (has_chunk_size) {
        fields.out.open("chunksize");
        fields.out.number("width", map.chunk_width);
        fields.out.number("height", map.chunk_height);
        fields.out.close();
    }
    fields.export_settings(map.export_settings);
    fields.out.close();
}

void write_tilesets(TiledFields& fields, const Map& map, const ExportOptions& options) {
    fields.out.open_list("tilesets");
    for (const MapTileset& entry : map.tilesets) {
        if (entry.only_from_template && !fields.keeps(Origin::from_template)) continue;
        fields.out.open("tileset");
        fields.out.number("firstgid", entry.first_gid);
        if (entry.source.empty() || options.embed_tilesets) write_tileset(fields, *entry.tileset);
        else fields.file("source", entry.source);
        fields.out.close();
    }
    fields.out.close();
}

}  // namespace

void write_map(TiledFields& fields, const Map& map, const ExportOptions& options) {
    TiledPrinter& out = fields.out;
    const EncodedCells cells{map, options, out.is_json()};
    out.reserve(cells.size() + cells.size() / 16);

    out.open("map");
    if (out.is_json()) out.text("type", "map");
    out.text("version", "1.10");
    fields.text("tiledversion", map.tiled_version);
    fields.text("class", map.class_name);
    out.text("orientation", name_of(map.geometry.orientation));
    out.text("renderorder", name_of(map.render_order));
    if (out.is_json() || map.compression_level != -1) out.number("compressionlevel", map.compression_level);
    write_geometry(fields, map);
    fields.pair("parallaxoriginx", "parallaxoriginy", map.parallax_origin);
    fields.colour("backgroundcolor", map.background);
    out.number("nextlayerid", map.next_layer_id);
    out.number("nextobjectid", map.next_object_id);
    write_editor_settings(fields, map);
    fields.properties(map.properties);
    write_tilesets(fields, map, options);
    write_layers(fields, map.layers, map, cells);
    out.close();
}

}  // namespace tilec
