#include "write/level/describe.hpp"

namespace tilec {
namespace {

class LevelDescriber {
public:
    LevelDescriber(const Spelling& spelling, const Map& map, const Level& level)
        : spelling_{spelling}, document_{spelling.document}, map_{map}, level_{level}, cells_{spelling, map, level} {}

    Value describe() {
        Record record{document_};
        record.text("format", "tilec-level").integer("version", tlvl::format::version);
        add_geometry(record);
        record.text("mode", name_of(level_.mode)).text("render_order", name_of(map_.render_order));
        if (!map_.class_name.empty()) record.text("class", map_.class_name);
        if (map_.background) record.add("background", spelling_.colour(*map_.background));
        if (map_.parallax_origin != Point{}) record.add("parallax_origin", spelling_.point(map_.parallax_origin));
        spelling_.add_properties(record, map_.properties);
        add_markers(record);
        record.add("tilesets", document_.list_of(map_.tilesets, [&](const MapTileset& entry) {
            return describe_tileset(spelling_, entry);
        }));
        add_groups(record);
        record.add("layers",
                   document_.list_of(flatten(map_.layers), [&](const PlacedLayer& each) { return layer(each); }));
        return record.add("collision", collision()).finish();
    }

private:
    void add_geometry(Record& record) const {
        const Geometry& geometry = map_.geometry;
        record.text("orientation", name_of(geometry.orientation));
        record.integer("width", level_.area.width).integer("height", level_.area.height);
        record.integer("tile_width", geometry.tile_width).integer("tile_height", geometry.tile_height);
        record.add("origin", spelling_.pair(level_.area.x, level_.area.y));
        if (map_.infinite)
            record.boolean("infinite", true).add("stated_size", spelling_.pair(geometry.width, geometry.height));
        if (geometry.orientation == Orientation::hexagonal) record.integer("hex_side", geometry.hex_side);
        if (geometry.orientation == Orientation::oblique)
            record.add("skew", spelling_.pair(geometry.skew_x, geometry.skew_y));
        if (geometry.is_staggered()) {
            record.text("stagger_axis", geometry.stagger_x ? "x" : "y");
            record.text("stagger_index", geometry.stagger_even ? "even" : "odd");
        }
        if (geometry.orientation != Orientation::orthogonal) record.add("lattice", lattice());
    }

    // One formula that places the tiles of every orientation.
    Value lattice() const {
        const Point anchor = map_.geometry.anchor({0, 0});
        const auto away = [&](int x, int y) { return map_.geometry.anchor({x, y}) - anchor; };
        const auto half = [](Point point) { return Point{point.x / 2, point.y / 2}; };
        const Point column = half(away(2, 0)), row = half(away(0, 2));
        Record record{document_};
        record.add("anchor", spelling_.point(anchor));
        record.add("column", spelling_.point(column)).add("row", spelling_.point(row));
        record.add("odd_column", spelling_.point(away(1, 0) - column));
        return record.add("odd_row", spelling_.point(away(0, 1) - row)).finish();
    }

    Record begin_marker(const Marker& marker) const {
        Record record{document_};
        record.add("cell", spelling_.pair(marker.cell.x, marker.cell.y)).add("bounds", spelling_.rect(marker.bounds));
        if (marker.object) record.integer("object", marker.object->id);
        if (!marker.outline.empty()) record.add("outline", spelling_.points(marker.outline));
        if (marker.edge) record.text("edge", name_of(*marker.edge));
        return record;
    }

    void add_markers(Record& record) const {
        const auto marker = [&](const Marker& each) { return begin_marker(each).finish(); };
        const auto spring = [&](const Spring& each) {
            return begin_marker(each.marker).add("speed", Spelling::factor(each.speed)).finish();
        };
        const auto teleport = [&](const Teleport& each) {
            return begin_marker(each.marker).add("target", marker(each.target)).finish();
        };
        const auto gate = [&](const Gate& each) {
            return begin_marker(each.marker).add("key", marker(each.key)).finish();
        };
        const auto moving_platform = [&](const MovingPlatform& each) {
            Record platform = begin_marker(each.marker);
            return platform.add("path", spelling_.points(each.path))
                .add("speed", Spelling::factor(each.speed))
                .finish();
        };
        record.add("starts", document_.list_of(level_.starts, marker));
        record.add("goals", document_.list_of(level_.goals, marker));
        record.add("coins", document_.list_of(level_.coins, marker));
        record.add("springs", document_.list_of(level_.springs, spring));
        record.add("teleports", document_.list_of(level_.teleports, teleport));
        record.add("gates", document_.list_of(level_.gates, gate));
        record.add("moving_platforms", document_.list_of(level_.moving_platforms, moving_platform));
    }

    // Groups hand down their looks but not their class and properties, so those are listed apart.
    void add_groups(Record& record) {
        std::vector<Value> groups;
        list_groups(map_.layers, nullptr, groups);
        if (!groups.empty()) record.add("groups", document_.list(groups));
    }

    void list_groups(const std::vector<Layer>& layers, const Layer* parent, std::vector<Value>& groups) {
        for (const Layer& group : layers) {
            if (group.kind != LayerKind::group) continue;
            Record record{document_};
            record.integer("id", group.id).text("name", group.name).text("class", group.class_name);
            if (parent) record.integer("group", group_numbers_.at(parent));
            spelling_.add_properties(record, group.properties);
            group_numbers_.emplace(&group, std::ssize(groups));
            groups.push_back(record.finish());
            list_groups(group.layers, &group, groups);
        }
    }

    Value layer(const PlacedLayer& placed) const {
        const Layer& layer = *placed.layer;
        const Appearance& look = placed.appearance;
        Record record{document_};
        record.text("type", name_of(layer.kind)).integer("id", layer.id);
        record.text("name", layer.name).text("class", layer.class_name);
        record.add("groups",
                   document_.list_of(placed.groups, [](const Layer* group) { return Value::of_text(group->name); }));
        if (!placed.groups.empty()) record.integer("group", group_numbers_.at(placed.groups.back()));
        record.add("offset", spelling_.point(look.offset));
        record.boolean("visible", look.visible).add("opacity", Spelling::factor(look.opacity));
        record.add("parallax", document_.list({Spelling::factor(look.parallax.x), Spelling::factor(look.parallax.y)}));
        if (look.tint) record.add("tint", spelling_.colour(*look.tint));
        if (layer.blend_mode != "normal") record.text("blend_mode", layer.blend_mode);
        spelling_.add_properties(record, layer.properties);

        if (layer.kind == LayerKind::tiles) {
            cells_.add_cells(record, layer.tiles);
        } else if (layer.kind == LayerKind::image) {
            spelling_.add_image(record, layer.image);
            record.add("repeat",
                       document_.list({Value::of_boolean(layer.repeat_x), Value::of_boolean(layer.repeat_y)}));
        } else {
            if (layer.colour) record.add("color", spelling_.colour(*layer.colour));
            record.text("draw_order", layer.draw_by_index ? "index" : "topdown");
            record.add("objects", document_.list_of(layer.objects, [&](const Object& object) {
                return describe_object(spelling_, map_, object, look.offset);
            }));
        }
        return record.finish();
    }

    Value collision() const {
        const auto box = [&](const CollisionBox& each) {
            return Record{document_}
                .text("kind", name_of(each.kind))
                .add("bounds", spelling_.rect(each.bounds))
                .finish();
        };
        const auto shape = [&](const CollisionShape& each) {
            Record record{document_};
            record.text("kind", name_of(each.kind)).add("points", spelling_.points(each.points));
            return record.boolean("closed", each.closed).finish();
        };
        Record record{document_};
        cells_.add_cells(record, level_.collision.cells);
        record.add("boxes", document_.list_of(level_.collision.boxes, box));
        return record.add("shapes", document_.list_of(level_.collision.shapes, shape)).finish();
    }

    const Spelling& spelling_;
    Document& document_;
    const Map& map_;
    const Level& level_;
    CellLayout cells_;
    std::unordered_map<const Layer*, std::int64_t> group_numbers_;
};

}  // namespace

Value describe_level(const Spelling& spelling, const Map& map, const Level& level) {
    return LevelDescriber{spelling, map, level}.describe();
}

}  // namespace tilec
