#pragma once

#include "level/level.hpp"
#include "level_format/tileset_fields.hpp"

// The fields of a level file, in their order, as schemas/level.schema.json describes them. `Io` is a RecordWriter or a
// RecordReader, so each field is named once for both directions. To add a field, add a line here and to the schema.
namespace tilec::fields {

// A level file lists layers without nesting, and groups apart from them.
template <class LayerOrReference>
struct FlatLayer {
    LayerOrReference layer;
    Appearance appearance;                 // With that of its groups applied.
    std::vector<std::string> group_names;  // Outermost first.
    std::optional<int> group;              // The index of the group that it is in.
};

template <class LayerOrReference>
struct FlatLayers {
    std::vector<FlatLayer<LayerOrReference>> groups, layers;  // Each in drawing order.
};

// One formula that places the tiles of every orientation. It is only for games: tilec does not read it.
inline void lattice(RecordWriter& io, const Geometry& geometry) {
    const Point anchor = geometry.anchor({0, 0});
    const auto away = [&](int x, int y) { return geometry.anchor({x, y}) - anchor; };
    const auto half = [](Point point) { return Point{point.x / 2, point.y / 2}; };
    const Point column = half(away(2, 0)), row = half(away(0, 2));
    io.field("anchor", anchor);
    io.field("column", column);
    io.field("row", row);
    io.field("odd_column", away(1, 0) - column);
    io.field("odd_row", away(0, 1) - row);
}

template <class Io>
void geometry(Io& io, auto& cells, auto& area, auto& infinite) {
    constexpr std::int64_t farthest = 4 * limits::cell_index;
    io.field("orientation", cells.orientation);
    io.field("width", area.width, {0, tlvl::format::max_side});
    io.field("height", area.height, {0, tlvl::format::max_side});
    io.field("tile_width", cells.tile_width, {1, limits::tile_size});
    io.field("tile_height", cells.tile_height, {1, limits::tile_size});
    io.field("origin", std::tie(area.x, area.y), {-farthest, farthest});
    unless_usual(io, "infinite", infinite);
    if constexpr (Io::reads) std::tie(cells.width, cells.height) = std::tie(area.width, area.height);
    io.field_if(infinite, "stated_size", std::tie(cells.width, cells.height));
    io.field_if(cells.orientation == Orientation::hexagonal, "hex_side", cells.hex_side, tile_side);
    io.field_if(cells.orientation == Orientation::oblique, "skew", std::tie(cells.skew_x, cells.skew_y),
                {-limits::tile_size, limits::tile_size});
    io.field_if(cells.is_staggered(), "stagger_axis", TwoWords{cells.stagger_x, "y", "x"});
    io.field_if(cells.is_staggered(), "stagger_index", TwoWords{cells.stagger_even, "odd", "even"});
    if constexpr (Io::reads) {
        if (cells.tile_width * cells.tile_height == cells.skew_x * cells.skew_y) throw io.invalid("skew");
        if (!infinite && area.empty()) throw io.invalid(area.width == 0 ? "width" : "height");
        if (!infinite && (area.x != 0 || area.y != 0)) throw io.invalid("origin");
    } else if (cells.orientation != Orientation::orthogonal) {
        io.record("lattice", [&](Io& inner) { lattice(inner, cells); });
    }
}

// A field whose value must pass a test once it is read.
template <class Io>
void checked(Io& io, std::string_view key, auto& value, auto&& is_valid) {
    io.field(key, value);
    if constexpr (Io::reads)
        if (!is_valid(value)) throw io.invalid(key);
}

inline bool has_any(const std::vector<Point>& points) {
    return !points.empty();
}

inline bool is_speed(double speed) {
    return speed > 0 && speed <= max_speed;
}

template <class Io>
void marker(Io& io, auto& item) {
    io.field("cell", std::tie(item.cell.x, item.cell.y), any_pixels);
    io.field("bounds", item.bounds);
    io.field("object", item.object_id);
    unless_usual(io, "outline", item.outline);
    io.field("edge", item.edge);
    if constexpr (Io::reads) {
        item.source = static_cast<std::uint32_t>(io.file.markers.size());
        io.file.markers.emplace_back(io.line(), item.object_id);
    }
}

// A number that is left out if it is 0.
template <class Io>
void amount(Io& io, std::string_view key, auto& value, double least, double most) {
    io.field_if(value != 0, key, value);
    if constexpr (Io::reads)
        if (!(value >= least && value <= most)) throw io.invalid(key);
}

// A list that is left out if it is empty.
template <class Io>
void list_if_any(Io& io, std::string_view key, auto& items, auto&& fields) {
    if constexpr (Io::reads) {
        if (!io.has(key)) return;
    } else if (items.empty()) return;
    io.list(key, items, fields);
}

template <class Io>
void moving_hazard(Io& io, auto& hazard) {
    constexpr double longest = 3600;  // In seconds.
    marker(io, hazard.marker);
    unless_usual(io, "path", hazard.path);
    if (!hazard.path.empty()) checked(io, "speed", hazard.speed, is_speed);
    amount(io, "phase", hazard.phase, 0, 1);
    amount(io, "on_time", hazard.on_time, 0, longest);
    amount(io, "off_time", hazard.off_time, 0, longest);
    amount(io, "time_offset", hazard.time_offset, 0, 2 * longest);
    amount(io, "bounce_speed", hazard.bounce_speed, 0, max_speed);
}

template <class Io>
void zone(Io& io, auto& item) {
    io.list("areas", item.areas, [](Io& inner, auto& area) { marker(inner, area); });
    io.record("player", [&](Io& inner) {
        for_each_player_field([&](const PlayerField& field, auto member) {
            if (field.may_vary)
                checked(inner, field.name, item.player.*member,
                        [&](const auto& value) { return !value || (*value >= field.least && *value <= field.most); });
        });
    });
    amount(io, "push_x", item.push.x, -max_speed, max_speed);
    amount(io, "push_y", item.push.y, -max_speed, max_speed);
    checked(io, "swim_speed", item.swim_speed, [](std::optional<double> speed) { return !speed || is_speed(*speed); });
}

template <class Io>
void markers(Io& io, auto& level) {
    const auto plain = [](Io& inner, auto& item) { marker(inner, item); };
    io.list("starts", level.starts, plain);
    unless_usual(io, "starts_are_arrivals", level.starts_are_arrivals);
    io.list("goals", level.goals, plain);
    io.list("coins", level.coins, plain);
    io.list("springs", level.springs, [](Io& inner, auto& spring) {
        marker(inner, spring.marker);
        checked(inner, "speed", spring.speed, is_speed);
    });
    io.list("teleports", level.teleports, [](Io& inner, auto& teleport) {
        marker(inner, teleport.marker);
        inner.record("target", [&](Io& target) { marker(target, teleport.target); });
    });
    io.list("gates", level.gates, [](Io& inner, auto& gate) {
        marker(inner, gate.marker);
        inner.record("key", [&](Io& key) { marker(key, gate.key); });
    });
    io.list("moving_platforms", level.moving_platforms, [](Io& inner, auto& platform) {
        marker(inner, platform.marker);
        checked(inner, "path", platform.path, has_any);
        checked(inner, "speed", platform.speed, is_speed);
        amount(inner, "phase", platform.phase, 0, 1);
        unless_usual(inner, "solid", platform.is_solid);
    });
    list_if_any(io, "moving_hazards", level.moving_hazards, [](Io& inner, auto& each) { moving_hazard(inner, each); });
    list_if_any(io, "breakables", level.breakables, [](Io& inner, auto& block) {
        marker(inner, block.marker);
        inner.field("breaks_by", block.by);
    });
    list_if_any(io, "zones", level.zones, [](Io& inner, auto& each) { zone(inner, each); });
    list_if_any(io, "turning_walls", level.turning_walls, plain);
    list_if_any(io, "goal_needs", level.goal_needs, plain);
}

template <class Io>
void collision(Io& io, auto& all) {
    io.cells(all.cells);
    io.list("boxes", all.boxes, [](Io& inner, auto& box) {
        checked(inner, "kind", box.kind, is_collision);
        inner.field("bounds", box.bounds);
    });
    io.list("shapes", all.shapes, [](Io& inner, auto& shape) {
        checked(inner, "kind", shape.kind, is_collision);
        checked(inner, "points", shape.points, has_any);
        inner.field("closed", shape.closed);
    });
}

template <class Io>
void layer_identity(Io& io, auto& item) {
    io.locate(item.line);
    io.field("id", item.id);
    io.field("name", item.name);
    io.field("class", item.class_name);
}

template <class Io>
void layer(Io& io, const Map& map, auto& flat, std::int64_t group_count) {
    auto& item = flat.layer;
    auto& look = flat.appearance;
    checked(io, "type", item.kind, [](LayerKind kind) { return kind != LayerKind::group; });
    layer_identity(io, item);
    io.field("groups", flat.group_names);
    io.field("group", flat.group, {0, group_count - 1});
    io.field("offset", look.offset);
    io.field("visible", look.visible);
    io.field("opacity", look.opacity);
    io.field("parallax", std::tie(look.parallax.x, look.parallax.y));
    io.field("tint", look.tint);
    unless_usual(io, "blend_mode", item.blend_mode, "normal");
    io.properties(item.properties);
    if (item.kind == LayerKind::tiles) {
        io.cells(item.tiles);
    } else if (item.kind == LayerKind::image) {
        image(io, item.image);
        io.field("repeat", std::tie(item.repeat_x, item.repeat_y));
    } else {
        io.field("color", item.colour);
        io.field("draw_order", TwoWords{item.draw_by_index, "topdown", "index"});
        io.list("objects", item.objects, [&](Io& inner, auto& each) {
            object(inner, each, look.offset, [&] { return place_of(map, each, look.offset); });
        });
    }
}

// All that follows `format` and `version`.
template <class Io>
void level_file(Io& io, auto& map, auto& level, auto& flat) {
    geometry(io, level.geometry, level.area, map.infinite);
    io.field("mode", level.mode);
    io.field("render_order", map.render_order);
    unless_usual(io, "class", map.class_name);
    io.field("background", map.background);
    unless_usual(io, "parallax_origin", map.parallax_origin);
    io.properties(map.properties);
    markers(io, level);
    io.list(
        "tilesets", map.tilesets, [](Io& inner, auto& entry) { tileset(inner, entry); }, limits::tilesets);
    const auto group = [&](Io& inner, auto& each) {
        layer_identity(inner, each.layer);
        inner.field("group", each.group, {0, std::ssize(flat.groups) - 2});  // One of the groups before it.
        inner.properties(each.layer.properties);
    };
    if (Io::reads || !flat.groups.empty()) io.list("groups", flat.groups, group, limits::layers);
    const auto one_layer = [&](Io& inner, auto& each) { layer(inner, map, each, std::ssize(flat.groups)); };
    io.list("layers", flat.layers, one_layer, limits::layers);
    io.record("collision", [&](Io& inner) { collision(inner, level.collision); });
}

}  // namespace tilec::fields
