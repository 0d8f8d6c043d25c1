#include "write/tiled/parts.hpp"

namespace tilec {
namespace {

void write_tile(TiledFields& fields, const Tile& tile) {
    TiledPrinter& out = fields.out;
    out.number("id", tile.id);
    if (tile.part != CellRect{}) write_area(out, tile.part);
    fields.text("type", tile.class_name);
    fields.number("probability", tile.probability, 1);
    fields.properties(tile.properties);
    if (!tile.image.empty()) out.image(tile.image);
    if (tile.shapes) write_object_layer(fields, *tile.shapes);
    fields.list("animation", true, "frame", tile.animation, [&](const Frame& frame) {
        out.number("tileid", frame.tile);
        out.number("duration", frame.duration);
    });
}

void write_wang_set(TiledFields& fields, const WangSet& set) {
    TiledPrinter& out = fields.out;
    out.text("name", set.name);
    fields.text("class", set.class_name);
    out.text("type", set.type);
    out.number("tile", set.tile);
    fields.list("colors", false, "wangcolor", set.colours, [&](const WangColour& colour) {
        out.text("name", colour.name);
        fields.text("class", colour.class_name);
        fields.colour("color", colour.colour);
        out.number("tile", colour.tile);
        out.number("probability", colour.probability);
        fields.properties(colour.properties);
    });
    fields.list("wangtiles", false, "wangtile", set.tiles, [&](const WangTile& tile) {
        out.number("tileid", tile.tile);
        out.numbers("wangid", tile.colours);
    });
    fields.properties(set.properties);
}

void write_editor_parts(TiledFields& fields, const Tileset& tileset) {
    TiledPrinter& out = fields.out;
    if (!tileset.export_settings.empty()) {
        out.open("editorsettings");
        fields.export_settings(tileset.export_settings);
        out.close();
    }
    if (tileset.isometric_grid || tileset.grid_width > 0 || tileset.grid_height > 0) {
        out.open("grid");
        out.text("orientation", tileset.isometric_grid ? "isometric" : "orthogonal");
        out.number("width", tileset.grid_width);
        out.number("height", tileset.grid_height);
        out.close();
    }
    if (tileset.may_flip_x || tileset.may_flip_y || tileset.may_rotate || tileset.prefer_untransformed) {
        out.open("transformations");
        out.flag("hflip", tileset.may_flip_x);
        out.flag("vflip", tileset.may_flip_y);
        out.flag("rotate", tileset.may_rotate);
        out.flag("preferuntransformed", tileset.prefer_untransformed);
        out.close();
    }
}

}  // namespace

void write_tileset(TiledFields& fields, const Tileset& tileset) {
    TiledPrinter& out = fields.out;
    out.text("name", tileset.name);
    fields.text("class", tileset.class_name);
    out.number("tilewidth", tileset.tile_width);
    out.number("tileheight", tileset.tile_height);
    if (out.is_json() || tileset.spacing != 0) out.number("spacing", tileset.spacing);
    if (out.is_json() || tileset.margin != 0) out.number("margin", tileset.margin);
    out.number("tilecount", tileset.tile_count);
    out.number("columns", tileset.columns);
    fields.colour("backgroundcolor", tileset.background);
    fields.text("objectalignment", name_of(tileset.object_alignment), name_of(Alignment::unspecified));
    if (tileset.render_at_grid_size) out.text("tilerendersize", "grid");
    if (tileset.preserve_aspect) out.text("fillmode", "preserve-aspect-fit");
    if (tileset.tile_offset != Point{}) {
        out.open("tileoffset");
        fields.pair("x", "y", tileset.tile_offset);
        out.close();
    }
    write_editor_parts(fields, tileset);
    fields.properties(tileset.properties);
    if (!tileset.is_collection()) out.image(tileset.image);
    fields.list("tiles", false, "tile", tileset.tiles, [&](const Tile& tile) { write_tile(fields, tile); });
    fields.list("wangsets", true, "wangset", tileset.wang_sets,
                [&](const WangSet& set) { write_wang_set(fields, set); });
}

}  // namespace tilec
