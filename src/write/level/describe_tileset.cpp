#include "write/level/describe.hpp"

#include <map>

namespace tilec {
namespace {

std::string_view key_of(Document& document, std::uint32_t id) {
    return document.keep(std::to_string(id)).text();
}

bool has_shapes(const Tile& tile) {
    return tile.shapes && !tile.shapes->objects.empty();
}

// A sheet lists a tile with no data only to give it a place in the editor.
bool has_data(const Tile& tile) {
    return !tile.class_name.empty() || tile.probability != 1 || !tile.animation.empty() || has_shapes(tile) ||
           !tile.properties.empty();
}

Value describe_tile(const Spelling& spelling, const Tileset& tileset, const Tile& tile) {
    Document& document = spelling.document;
    const auto frame = [&](const Frame& each) {
        return Record{document}.integer("tile", each.tile).integer("duration", each.duration).finish();
    };
    const auto shape = [&](const Object& each) { return describe_tile_shape(spelling, tileset, tile.id, each); };

    Record record{document};
    if (!tile.class_name.empty()) record.text("class", tile.class_name);
    spelling.add_image(record, tile.image);
    if (const CellRect& part = tile.part; !part.empty())
        record.add("part", document.list_of(std::array{part.x, part.y, part.width, part.height}, Value::of_integer));
    if (tile.probability != 1) record.add("probability", Spelling::factor(tile.probability));
    if (!tile.animation.empty()) record.add("animation", document.list_of(tile.animation, frame));
    if (has_shapes(tile)) record.add("shapes", document.list_of(tile.shapes->objects, shape));
    spelling.add_properties(record, tile.properties);
    return record.finish();
}

Value describe_tiles(const Spelling& spelling, const Tileset& tileset) {
    Record tiles{spelling.document};
    for (const std::uint32_t position : tileset.by_id) {
        const Tile& tile = tileset.tiles[position];
        if (tileset.find(tile.id) == &tile && (tileset.is_collection() || has_data(tile)))
            tiles.add(key_of(spelling.document, tile.id), describe_tile(spelling, tileset, tile));
    }
    return tiles.finish();
}

Value describe_wang_set(const Spelling& spelling, const WangSet& set) {
    Document& document = spelling.document;
    const auto colour = [&](const WangColour& each) {
        Record record{document};
        record.text("name", each.name).text("class", each.class_name).add("color", spelling.colour(each.colour));
        record.integer("tile", each.tile).add("probability", Spelling::factor(each.probability));
        spelling.add_properties(record, each.properties);
        return record.finish();
    };
    Record record{document};
    record.text("type", set.type).text("name", set.name).text("class", set.class_name).integer("tile", set.tile);
    spelling.add_properties(record, set.properties);
    record.add("colors", document.list_of(set.colours, colour));

    std::map<std::uint32_t, const WangTile*> by_id;
    for (const WangTile& tile : set.tiles) by_id[tile.tile] = &tile;
    Record tiles{document};
    for (const auto& [id, tile] : by_id)
        tiles.add(key_of(document, id), document.list_of(tile->colours, Value::of_integer));
    return record.add("tiles", tiles.finish()).finish();
}

void add_drawing(const Spelling& spelling, Record& record, const Tileset& tileset) {
    if (tileset.margin != 0) record.integer("margin", tileset.margin);
    if (tileset.spacing != 0) record.integer("spacing", tileset.spacing);
    if (tileset.tile_offset != Point{}) record.add("offset", spelling.point(tileset.tile_offset));
    if (tileset.object_alignment != Alignment::unspecified)
        record.text("object_alignment", name_of(tileset.object_alignment));
    if (tileset.render_at_grid_size) record.boolean("fit_cell", true);
    if (tileset.preserve_aspect) record.boolean("keep_aspect", true);
    if (tileset.isometric_grid) record.add("isometric_grid", spelling.pair(tileset.grid_width, tileset.grid_height));
    if (!tileset.may_flip_x && !tileset.may_flip_y && !tileset.may_rotate && !tileset.prefer_untransformed) return;
    Record allowed{spelling.document};
    allowed.boolean("flip_x", tileset.may_flip_x).boolean("flip_y", tileset.may_flip_y);
    allowed.boolean("rotate", tileset.may_rotate).boolean("prefer_untransformed", tileset.prefer_untransformed);
    record.add("transformations", allowed.finish());
}

}  // namespace

Value describe_tileset(const Spelling& spelling, const MapTileset& entry) {
    const Tileset& tileset = *entry.tileset;
    const auto wang_set = [&](const WangSet& set) { return describe_wang_set(spelling, set); };

    Record record{spelling.document};
    record.text("name", tileset.name);
    if (!tileset.class_name.empty()) record.text("class", tileset.class_name);
    record.integer("first_gid", entry.first_gid);
    spelling.add_image(record, tileset.image);
    record.integer("columns", tileset.columns).integer("tile_count", tileset.tile_count);
    record.integer("tile_width", tileset.tile_width).integer("tile_height", tileset.tile_height);
    add_drawing(spelling, record, tileset);
    spelling.add_properties(record, tileset.properties);
    record.add("tiles", describe_tiles(spelling, tileset));
    if (!tileset.wang_sets.empty()) record.add("wang_sets", spelling.document.list_of(tileset.wang_sets, wang_set));
    return record.finish();
}

}  // namespace tilec
