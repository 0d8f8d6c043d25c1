#include "read/level_parts.hpp"

#include "base/text.hpp"

#include <cmath>

namespace tilec {
namespace {

Text text_from(const Fields& fields) {
    const Text usual;
    return {.text = fields.text("text"),
            .font_family = fields.text("font_family", usual.font_family),
            .pixel_size = static_cast<int>(fields.integer("pixel_size", -limits::pixels, limits::pixels, 16)),
            .colour = fields.colour("color").value_or(usual.colour),
            .wrap = fields.flag("wrap"),
            .bold = fields.flag("bold"),
            .italic = fields.flag("italic"),
            .underline = fields.flag("underline"),
            .strikeout = fields.flag("strikeout"),
            .kerning = fields.flag("kerning", usual.kerning),
            .horizontal_align = fields.text("halign", usual.horizontal_align),
            .vertical_align = fields.text("valign", usual.vertical_align)};
}

// Both have four decimals, and so has the difference, but for its last bits.
Point without_offset(Point position, Point offset) {
    const auto tidy = [](double pixels) { return std::round(pixels * 1e4) / 1e4; };
    return {tidy(position.x - offset.x), tidy(position.y - offset.y)};
}

// Calls `visit(id, value)` for each member of `tiles`.
template <class Visit>
void for_each_tile(const Fields& fields, Visit&& visit) {
    for_each_member(fields.member("tiles", Kind::record), [&](std::string_view key, Value value) {
        const std::int64_t id = parse_integer(key).value_or(-1);
        if (id < 0 || id > Gid::max_number) throw fields.invalid("tiles");
        visit(static_cast<std::uint32_t>(id), value);
    });
}

int tile_or_none(const Fields& fields) {
    return static_cast<int>(fields.integer("tile", -limits::pixels, limits::pixels, -1));
}

Tile tile_from(const Fields& fields, std::uint32_t id, Library& library) {
    const auto frame = [](const Fields& each) {
        return Frame{static_cast<std::uint32_t>(each.count("tile", Gid::max_number)), each.count("duration")};
    };
    Tile tile{.id = id,
              .line = fields.line(),
              .class_name = fields.text("class"),
              .probability = fields.real("probability", 1),
              .image = fields.image(),
              .animation = fields.each("animation", frame),
              .properties = fields.properties()};
    library.inspect(tile.image);
    if (fields.has("part")) {
        const Rect part = fields.rect("part");
        const auto whole = [](double pixels) { return static_cast<int>(std::clamp(pixels, -1e9, 1e9)); };
        tile.part = {whole(part.x), whole(part.y), whole(part.width), whole(part.height)};
    }
    if (fields.has("shapes"))
        tile.shapes = Layer{.kind = LayerKind::objects,
                            .objects = fields.each("shapes", [](const Fields& each) { return object_from(each, {}); }),
                            .draw_by_index = true};
    return tile;
}

WangSet wang_set_from(const Fields& fields) {
    const auto colour = [](const Fields& each) {
        return WangColour{each.text("name"),  each.text("class"),          each.colour("color").value_or(Colour{}),
                          tile_or_none(each), each.real("probability", 1), each.properties()};
    };
    WangSet set{.name = fields.text("name"),
                .class_name = fields.text("class"),
                .type = fields.text("type", "mixed"),
                .tile = tile_or_none(fields),
                .colours = fields.each("colors", colour),
                .properties = fields.properties()};
    for_each_tile(fields, [&](std::uint32_t id, Value colours) {
        WangTile& tile = set.tiles.emplace_back(WangTile{id});
        for (std::size_t i = 0; i < tile.colours.size(); ++i) {
            const std::int64_t number = colours[i].integer(-1);
            if (number < 0 || number > std::ssize(set.colours)) throw fields.invalid("tiles");
            tile.colours[i] = static_cast<std::uint8_t>(number);
        }
    });
    return set;
}

}  // namespace

Object object_from(const Fields& fields, Point offset) {
    const Shape shape = fields.choice("shape", Shape::rectangle);
    const Rect bounds = fields.rect("bounds");
    const bool has_points = shape == Shape::polygon || shape == Shape::polyline;
    const Point size = fields.point("size", has_points ? Point{} : Point{bounds.width, bounds.height});
    const Gid gid{static_cast<std::uint32_t>(fields.integer("gid", 0, std::numeric_limits<std::uint32_t>::max()))};
    return {.id = fields.count("id"),
            .line = fields.line(),
            .name = fields.text("name"),
            .class_name = fields.text("class"),
            .position =
                fields.point("map_position", without_offset(fields.point("position", {bounds.x, bounds.y}), offset)),
            .width = size.x,
            .height = size.y,
            .rotation = fields.real("rotation"),
            .opacity = fields.real("opacity", 1),
            .gid = gid,
            .visible = fields.flag("visible", true),
            .shape = shape,
            .stated = {true, true, true, true, true, !gid.empty(), true},
            .points = fields.points("points"),
            .text = shape == Shape::text ? std::make_shared<const Text>(text_from(fields.record("text"))) : nullptr,
            .properties = fields.properties()};
}

MapTileset tileset_from(const Fields& fields, Library& library) {
    const Fields allowed = fields.record("transformations");
    const Cell grid = fields.pair("isometric_grid", 0, limits::tile_size);
    Tileset tileset;
    tileset.file = fields.file.name;
    tileset.line = fields.line();
    tileset.name = fields.text("name");
    tileset.class_name = fields.text("class");
    tileset.tile_width = fields.count("tile_width", limits::tile_size);
    tileset.tile_height = fields.count("tile_height", limits::tile_size);
    tileset.margin = fields.count("margin", limits::tile_size);
    tileset.spacing = fields.count("spacing", limits::tile_size);
    tileset.columns = fields.count("columns");
    tileset.tile_count = fields.count("tile_count", Gid::max_number);
    tileset.object_alignment = fields.choice("object_alignment", Alignment::unspecified);
    tileset.render_at_grid_size = fields.flag("fit_cell");
    tileset.preserve_aspect = fields.flag("keep_aspect");
    tileset.image = fields.image();
    tileset.tile_offset = fields.point("offset");
    tileset.isometric_grid = fields.has("isometric_grid");
    tileset.grid_width = grid.x;
    tileset.grid_height = grid.y;
    tileset.may_flip_x = allowed.flag("flip_x");
    tileset.may_flip_y = allowed.flag("flip_y");
    tileset.may_rotate = allowed.flag("rotate");
    tileset.prefer_untransformed = allowed.flag("prefer_untransformed");
    tileset.wang_sets = fields.each("wang_sets", wang_set_from);
    tileset.properties = fields.properties();
    if (!tileset.is_collection() && (tileset.tile_width == 0 || tileset.tile_height == 0))
        throw fields.invalid(tileset.tile_width == 0 ? "tile_width" : "tile_height");
    library.inspect(tileset.image);
    for_each_tile(fields, [&](std::uint32_t id, Value tile) {
        tileset.tiles.push_back(tile_from({fields.file, tile, "tiles"}, id, library));
    });
    tileset.index_tiles();
    return {.first_gid = static_cast<std::uint32_t>(fields.integer("first_gid", 1, Gid::max_number)),
            .tileset = std::make_shared<const Tileset>(std::move(tileset)),
            .line = fields.line()};
}

CellRect area_from(const Fields& root) {
    const Cell origin = root.pair("origin", -4 * limits::cell_index, 4 * limits::cell_index);
    return {origin.x, origin.y, root.count("width", tlvl::format::max_side),
            root.count("height", tlvl::format::max_side)};
}

}  // namespace tilec
