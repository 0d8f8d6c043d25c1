#include "read/level_reader.hpp"

#include "read/level_parts.hpp"
#include "read/level_source.hpp"

namespace tilec {
namespace {

Geometry geometry_from(const Fields& root, const CellRect& area) {
    const Cell size = root.has("stated_size") ? root.pair("stated_size", 0, std::numeric_limits<int>::max() - 1)
                                              : Cell{area.width, area.height};
    const Cell skew = root.pair("skew", -limits::tile_size, limits::tile_size);
    const Geometry geometry{.orientation = root.choice("orientation", Orientation::orthogonal),
                            .width = size.x,
                            .height = size.y,
                            .tile_width = static_cast<int>(root.integer("tile_width", 1, limits::tile_size)),
                            .tile_height = static_cast<int>(root.integer("tile_height", 1, limits::tile_size)),
                            .hex_side = root.count("hex_side", limits::tile_size),
                            .stagger_x = root.text("stagger_axis") == "x",
                            .stagger_even = root.text("stagger_index") == "even",
                            .skew_x = skew.x,
                            .skew_y = skew.y};
    if (geometry.tile_width * geometry.tile_height == skew.x * skew.y) throw root.invalid("skew");
    if (!root.flag("infinite") && area.empty()) throw root.invalid(area.width == 0 ? "width" : "height");
    if (!root.flag("infinite") && (area.x != 0 || area.y != 0)) throw root.invalid("origin");
    return geometry;
}

Layer named_layer(const Fields& fields, LayerKind kind) {
    return {.kind = kind,
            .id = fields.count("id"),
            .line = fields.line(),
            .name = fields.text("name"),
            .class_name = fields.text("class"),
            .properties = fields.properties()};
}

Layer layer_from(const Fields& fields, const CellRect& area, Library& library) {
    Layer layer = named_layer(fields, fields.choice("type", LayerKind::tiles));
    layer.blend_mode = fields.text("blend_mode", layer.blend_mode);
    layer.appearance = {.visible = fields.flag("visible", true),
                        .opacity = fields.real("opacity", 1),
                        .tint = fields.colour("tint"),
                        .offset = fields.point("offset"),
                        .parallax = fields.point("parallax", {1, 1})};
    switch (layer.kind) {
    case LayerKind::tiles: layer.tiles = fields.cells(area); break;
    case LayerKind::objects:
        layer.colour = fields.colour("color");
        layer.draw_by_index = fields.text("draw_order") == "index";
        layer.objects =
            fields.each("objects", [&](const Fields& each) { return object_from(each, layer.appearance.offset); });
        break;
    case LayerKind::image:
        layer.image = fields.image();
        library.inspect(layer.image);
        layer.repeat_x = fields.member("repeat", Kind::list)[0].boolean();
        layer.repeat_y = fields.member("repeat", Kind::list)[1].boolean();
        break;
    case LayerKind::group: throw fields.invalid("type");
    }
    return layer;
}

// Puts the flat layers back into their groups. What the groups handed down stays with the layers.
class Nest {
public:
    explicit Nest(const Fields& root) {
        for (const Value each : root.member("groups", Kind::list)) {
            const Fields fields{root.file, each, "groups"};
            std::vector<std::size_t> path = path_to(fields);
            path.push_back(groups_.size());
            limits::require(std::ssize(path), limits::nesting, "the depth of nesting");
            groups_.push_back({named_layer(fields, LayerKind::group), std::move(path)});
        }
    }

    void add(const Fields& fields, Layer layer) {
        const std::vector<std::size_t> path = path_to(fields);
        // Groups are listed in drawing order too, so those not yet met before this one are empty.
        if (!path.empty()) open_groups_before(path.back() + 1);
        enter(path).push_back(std::move(layer));
    }

    std::vector<Layer> finish() && {
        open_groups_before(groups_.size());
        return std::move(layers_);
    }

private:
    struct Group {
        Layer layer;
        std::vector<std::size_t> path;  // Its groups' numbers, then its own.
        std::size_t position = 0;       // Among its siblings.
    };

    std::vector<std::size_t> path_to(const Fields& fields) const {
        if (!fields.has("group")) return {};
        return groups_[static_cast<std::size_t>(fields.integer("group", 0, std::ssize(groups_) - 1))].path;
    }

    std::vector<Layer>& enter(std::span<const std::size_t> path) {
        std::vector<Layer>* layers = &layers_;
        for (const std::size_t number : path) layers = &(*layers)[groups_[number].position].layers;
        return *layers;
    }

    void open_groups_before(std::size_t end) {
        for (; opened_ < end; ++opened_) {
            Group& group = groups_[opened_];
            std::vector<Layer>& siblings = enter(std::span{group.path}.first(group.path.size() - 1));
            group.position = siblings.size();
            siblings.push_back(std::move(group.layer));
        }
    }

    std::vector<Group> groups_;
    std::size_t opened_ = 0;
    std::vector<Layer> layers_;
};

std::vector<Layer> layers_from(const Fields& root, const CellRect& area, Library& library) {
    const Value flat = root.member("layers", Kind::list);
    limits::require(std::ssize(flat) + std::ssize(root.member("groups", Kind::list)), limits::layers,
                    "the number of layers");
    Nest nest{root};
    for (const Value each : flat) {
        const Fields fields{root.file, each, "layers"};
        nest.add(fields, layer_from(fields, area, library));
    }
    return std::move(nest).finish();
}

Map map_from(const Fields& root, Library& library) {
    const CellRect area = area_from(root);
    Map map{.file = root.file.name,
            .class_name = root.text("class"),
            .geometry = geometry_from(root, area),
            .render_order = root.choice("render_order", RenderOrder::right_down),
            .infinite = root.flag("infinite"),
            .parallax_origin = root.point("parallax_origin"),
            .background = root.colour("background"),
            .next_layer_id = 1,
            .next_object_id = 1,
            .properties = root.properties(),
            .tilesets = root.each("tilesets", [&](const Fields& each) { return tileset_from(each, library); }),
            .layers = layers_from(root, area, library)};
    std::ranges::stable_sort(map.tilesets, {}, &MapTileset::first_gid);
    if (root.has("mode")) map.properties.push_back({.name = "tilec.mode", .value = root.text("mode"), .line = 1});
    sort_properties(map.properties);
    for_each_layer(map.layers, [&](const Layer& layer) {
        map.next_layer_id = std::max(map.next_layer_id, layer.id + 1);
        for (const Object& object : layer.objects) map.next_object_id = std::max(map.next_object_id, object.id + 1);
    });
    return map;
}

}  // namespace

Map read_level_as_map(const Source& source, Library& library) {
    const Document document = read_level_document(source);
    const Fields::File file{document, source.file, to_path(source.file).parent_path()};
    return within(source.file, [&] { return map_from({file, document.root, "level"}, library); });
}

}  // namespace tilec
