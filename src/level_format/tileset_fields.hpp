#pragma once

#include "base/limits.hpp"
#include "level_format/object_place.hpp"
#include "level_format/records.hpp"

// The fields of images, objects and tilesets. See level_fields.hpp.
namespace tilec::fields {

inline constexpr Range any_pixels{-limits::pixels, limits::pixels}, tile_side{0, limits::tile_size},
    tile_ids{0, Gid::max_number};

// A field that is left out while it has its usual value.
template <class Io, class Target>
void unless_usual(Io& io, std::string_view key, Target& value, const std::remove_const_t<Target>& usual = {},
                  Range range = {}) {
    io.field_if(value != usual, key, value, range);
}

// A list that is left out while it is empty.
template <class Io>
void unless_empty(Io& io, std::string_view key, auto& items, auto&& fields) {
    if (Io::reads || !items.empty()) io.list(key, items, fields);
}

template <class Io>
void image(Io& io, auto& picture) {
    if (!Io::reads && picture.empty()) return;
    int width = picture.best_width(), height = picture.best_height();
    io.locate(picture.line);
    io.field("image", picture);
    io.field_if(width > 0, "image_size", std::tie(width, height));
    io.field("transparent", picture.transparent);
    if constexpr (Io::reads) {
        picture.width = width;
        picture.height = height;
        io.file.library.inspect(picture);
    }
}

template <class Io>
void text(Io& io, auto& content) {
    io.field("text", content.text);
    io.field("font_family", content.font_family);
    io.field("pixel_size", content.pixel_size, any_pixels);
    io.field("color", content.colour);
    io.field("wrap", content.wrap);
    io.field("bold", content.bold);
    io.field("italic", content.italic);
    io.field("underline", content.underline);
    io.field("strikeout", content.strikeout);
    io.field("kerning", content.kerning);
    io.field("halign", content.horizontal_align);
    io.field("valign", content.vertical_align);
}

// `find_place` is called only to write.
template <class Io>
void object(Io& io, auto& item, Point offset, auto&& find_place) {
    ObjectPlace place = Io::reads ? ObjectPlace{} : find_place();
    io.locate(item.line);
    io.field("id", item.id);
    io.field("name", item.name);
    io.field("class", item.class_name);
    io.field("shape", item.shape);
    io.field_if(item.shape == Shape::tile, "gid", item.gid);
    io.field("bounds", place.bounds);
    io.field("position", place.position);
    io.field("map_position", place.map_position);
    io.field("size", place.size);
    unless_usual(io, "rotation", item.rotation);
    io.field_if(has_points(item), "points", item.points);
    unless_usual(io, "outline", place.outline);
    if (item.shape == Shape::text && (Io::reads || item.text))
        io.record("text", [&](Io& inner) { text(inner, inner.shared(item.text)); });
    unless_usual(io, "visible", item.visible, true);
    unless_usual(io, "opacity", item.opacity, 1);
    io.properties(item.properties);
    if constexpr (Io::reads) restore(item, place, offset);
}

template <class Io>
void tile(Io& io, const Tileset& owner, auto& item) {
    io.locate(item.line);
    unless_usual(io, "class", item.class_name);
    image(io, item.image);
    io.field_if(!item.part.empty(), "part", std::tie(item.part.x, item.part.y, item.part.width, item.part.height),
                any_pixels);
    unless_usual(io, "probability", item.probability, 1);
    unless_empty(io, "animation", item.animation, [](Io& inner, auto& frame) {
        inner.field("tile", frame.tile, tile_ids);
        inner.field("duration", frame.duration);
    });
    if constexpr (Io::reads) item.shapes = Layer{.kind = LayerKind::objects, .draw_by_index = true};
    if (item.shapes)
        unless_empty(io, "shapes", item.shapes->objects, [&](Io& inner, auto& shape) {
            object(inner, shape, {}, [&] { return place_of(owner, item.id, shape); });
        });
    if constexpr (Io::reads)
        if (item.shapes->objects.empty()) item.shapes.reset();
    io.properties(item.properties);
}

template <class Io>
void wang_set(Io& io, auto& set) {
    io.field("type", set.type);
    io.field("name", set.name);
    io.field("class", set.class_name);
    io.field("tile", set.tile, any_pixels);
    io.properties(set.properties);
    io.list("colors", set.colours, [](Io& inner, auto& colour) {
        inner.field("name", colour.name);
        inner.field("class", colour.class_name);
        inner.field("color", colour.colour);
        inner.field("tile", colour.tile, any_pixels);
        inner.field("probability", colour.probability);
        inner.properties(colour.properties);
    });
    io.by_tile_id("tiles", set.tiles, &WangTile::tile, [&](Io& inner, std::string_view id, auto& item) {
        inner.field(id, item.colours, {0, std::ssize(set.colours)});
    });
}

// Tiled lists a sheet's tile that has no data only to give it a place in the editor.
inline bool is_worth_writing(const Tileset& owner, const Tile& item) {
    return owner.is_collection() || !item.class_name.empty() || item.probability != 1 || !item.animation.empty() ||
           (item.shapes && !item.shapes->objects.empty()) || !item.properties.empty();
}

template <class Io>
void tileset(Io& io, auto& entry) {
    auto& set = io.shared(entry.tileset);
    io.locate(entry.line);
    io.locate(set.line);
    io.field("name", set.name);
    unless_usual(io, "class", set.class_name);
    io.field("first_gid", entry.first_gid, {1, Gid::max_number});
    image(io, set.image);
    io.field("columns", set.columns);
    io.field("tile_count", set.tile_count, tile_ids);
    const Range side{set.is_collection() ? 0 : 1, limits::tile_size};
    io.field("tile_width", set.tile_width, side);
    io.field("tile_height", set.tile_height, side);
    unless_usual(io, "margin", set.margin, 0, tile_side);
    unless_usual(io, "spacing", set.spacing, 0, tile_side);
    unless_usual(io, "offset", set.tile_offset);
    unless_usual(io, "object_alignment", set.object_alignment, Alignment::unspecified);
    unless_usual(io, "fit_cell", set.render_at_grid_size);
    unless_usual(io, "keep_aspect", set.preserve_aspect);
    std::optional<std::array<int, 2>> grid;
    if (set.isometric_grid) grid = {set.grid_width, set.grid_height};
    io.field("isometric_grid", grid, tile_side);
    if (Io::reads || set.may_flip_x || set.may_flip_y || set.may_rotate || set.prefer_untransformed)
        io.record("transformations", [&](Io& inner) {
            inner.field("flip_x", set.may_flip_x);
            inner.field("flip_y", set.may_flip_y);
            inner.field("rotate", set.may_rotate);
            inner.field("prefer_untransformed", set.prefer_untransformed);
        });
    io.properties(set.properties);
    io.by_tile_id("tiles", set.tiles, &Tile::id, [&](Io& members, std::string_view id, auto& item) {
        if constexpr (Io::reads) members.record(id, [&](Io& inner) { tile(inner, set, item); });
        else if (const Tile& used = *set.find(item.id); is_worth_writing(set, used))  // A file may list an id twice.
            members.record(id, [&](Io& inner) { tile(inner, set, used); });
    });
    unless_empty(io, "wang_sets", set.wang_sets, [](Io& inner, auto& item) { wang_set(inner, item); });
    if constexpr (Io::reads) {
        set.file = io.file.name;
        set.isometric_grid = grid.has_value();
        std::tie(set.grid_width, set.grid_height) = std::tuple_cat(grid.value_or(std::array{0, 0}));
        set.index_tiles();
    }
}

}  // namespace tilec::fields
