#include "support/map_dump.hpp"

#include <fmt/format.h>
#include <map>

namespace tilec::test {
namespace {

std::string show(const std::optional<Colour>& colour) {
    return colour ? to_text(*colour) : "-";
}

std::string show(Point point) {
    return fmt::format("{},{}", point.x + 0.0, point.y + 0.0);
}

class Dumper {
public:
    std::string text;

    void add(const Map& map) {
        const Geometry& g = map.geometry;
        line("map", map.class_name, name_of(g.orientation), g.width, g.height, g.tile_width, g.tile_height, g.hex_side,
             g.stagger_x, g.stagger_even, g.skew_x, g.skew_y, name_of(map.render_order), map.infinite,
             show(map.parallax_origin), show(map.background), map.compression_level, map.next_layer_id,
             map.next_object_id, map.chunk_width, map.chunk_height, map.export_settings.target.path,
             map.export_settings.format);
        add(map.properties);
        for (const MapTileset& entry : map.tilesets) add(entry.first_gid, *entry.tileset);
        for (const Layer& layer : map.layers) add(layer);
    }

private:
    template <class... Value>
    void line(const Value&... values) {
        ((text += fmt::format("{}|", values)), ...);
        text += '\n';
    }

    void add(const Properties& properties) {
        for (const Property& property : properties) {
            line("property", property.name, name_of(property.type), property.custom_type, property.text());
            if (const auto* parts = std::get_if<Properties>(&property.value)) {
                add(*parts);
                line("end");
            }
        }
    }

    void add(const Image& image) {
        if (image.empty()) return;
        line("image", image.source.path, image.best_width(), image.best_height(), show(image.transparent),
             encode_base64(image.embedded));
    }

    void add(const Object& object) {
        line("object", object.id, object.name, object.class_name, name_of(object.shape), show(object.position),
             show({object.width, object.height}), object.rotation + 0.0, object.opacity + 0.0, object.visible,
             object.gid.bits());
        if (object.shape == Shape::polygon || object.shape == Shape::polyline)
            for (const Point point : object.points) line("point", show(point));
        if (const Text* t = object.text.get(); object.shape == Shape::text)
            line("text", t->text, t->font_family, t->pixel_size, show(t->colour), t->wrap, t->bold, t->italic,
                 t->underline, t->strikeout, t->kerning, t->horizontal_align, t->vertical_align);
        add(object.properties);
    }

    void add(const Layer& layer) {
        const Appearance& a = layer.appearance;
        line("layer", name_of(layer.kind), layer.id, layer.name, layer.class_name, layer.blend_mode, a.visible,
             a.locked, a.opacity + 0.0, show(a.tint), show(a.offset), show(a.parallax), show(layer.unused_position));
        add(layer.properties);
        if (layer.kind == LayerKind::objects) line("objects", show(layer.colour), layer.draw_by_index);
        if (layer.kind == LayerKind::image) line("repeat", layer.repeat_x, layer.repeat_y);
        std::map<std::pair<int, int>, std::uint32_t> cells;
        layer.tiles.for_each([&](Cell cell, Gid gid) { cells[{cell.y, cell.x}] = gid.bits(); });
        for (const auto& [place, gid] : cells) line("cell", place.second, place.first, gid);
        add(layer.image);
        for (const Object& object : layer.objects) add(object);
        for (const Layer& child : layer.layers) add(child);
        line("end");
    }

    void add(const WangSet& set) {
        line("wang set", set.name, set.class_name, set.type, set.tile);
        add(set.properties);
        for (const WangColour& colour : set.colours) {
            line("wang colour", colour.name, colour.class_name, show(colour.colour), colour.tile, colour.probability);
            add(colour.properties);
        }
        for (const WangTile& tile : set.tiles)
            line("wang tile", tile.tile, fmt::to_string(fmt::join(tile.colours, ",")));
    }

    void add(std::uint32_t first_gid, const Tileset& t) {
        line("tileset", first_gid, t.name, t.class_name, t.tile_width, t.tile_height, t.margin, t.spacing, t.columns,
             t.tile_count, name_of(t.object_alignment), t.render_at_grid_size, t.preserve_aspect, show(t.background),
             show(t.tile_offset), t.isometric_grid, t.grid_width, t.grid_height, t.may_flip_x, t.may_flip_y,
             t.may_rotate, t.prefer_untransformed, t.export_settings.target.path, t.export_settings.format);
        add(t.properties);
        add(t.image);
        for (const Tile& tile : t.tiles) {
            line("tile", tile.id, tile.class_name, tile.probability, tile.part.x, tile.part.y, tile.part.width,
                 tile.part.height);
            add(tile.properties);
            add(tile.image);
            for (const Frame& frame : tile.animation) line("frame", frame.tile, frame.duration);
            if (tile.shapes) add(*tile.shapes);
        }
        for (const WangSet& set : t.wang_sets) add(set);
    }
};

}  // namespace

std::string dump(const Map& map) {
    Dumper dumper;
    dumper.add(map);
    return std::move(dumper.text);
}

}  // namespace tilec::test
