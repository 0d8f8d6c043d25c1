#include "write/tiled/parts.hpp"

namespace tilec {
namespace {

void write_text(TiledFields& fields, const Text& text) {
    const Text usual;
    fields.out.open("text");
    fields.text("fontfamily", text.font_family, usual.font_family);
    fields.number("pixelsize", text.pixel_size, usual.pixel_size);
    fields.flag("wrap", text.wrap);
    if (text.colour != usual.colour) fields.colour("color", text.colour);
    fields.flag("bold", text.bold);
    fields.flag("italic", text.italic);
    fields.flag("underline", text.underline);
    fields.flag("strikeout", text.strikeout);
    fields.flag("kerning", text.kerning, usual.kerning);
    fields.text("halign", text.horizontal_align, usual.horizontal_align);
    fields.text("valign", text.vertical_align, usual.vertical_align);
    fields.out.content("text", text.text);
    fields.out.close();
}

void write_shape(TiledFields& fields, const Object& object) {
    const char* const name = name_of(object.shape).data();
    switch (object.shape) {
    case Shape::rectangle:
    case Shape::tile: break;
    case Shape::polygon:
    case Shape::polyline: fields.out.points(name, object.points); break;
    case Shape::text: write_text(fields, *object.text); break;
    default: fields.out.mark(name);
    }
}

// An instance of a template states its overrides, even those with the usual value, and nothing else.
void write_object(TiledFields& fields, const Object& object) {
    TiledPrinter& out = fields.out;
    const bool is_instance = object.from_template && !fields.keeps(Origin::from_template);
    const bool states_all = out.is_json() && !is_instance;
    const auto states = [&](bool overrides, bool is_unusual) { return is_instance ? overrides : is_unusual; };
    const Object::Stated stated = object.stated;
    const std::string_view class_name = fields.keeps(object.class_origin) ? object.class_name : std::string_view{};

    if (out.is_json() || object.id != 0) out.number("id", object.id);
    if (is_instance) fields.file("template", object.from_template->source);
    if (states_all || states(stated.name, !object.name.empty())) out.text("name", object.name);
    if (states_all || !class_name.empty()) out.text("type", class_name);
    if (states(stated.gid, !object.gid.empty())) out.number("gid", object.gid.bits());
    out.number("x", object.position.x);
    out.number("y", object.position.y);
    if (states_all || states(stated.size, object.width != 0)) out.number("width", object.width);
    if (states_all || states(stated.size, object.height != 0)) out.number("height", object.height);
    if (states_all || states(stated.rotation, object.rotation != 0)) out.number("rotation", object.rotation);
    if (states(stated.opacity, object.opacity != 1)) out.number("opacity", object.opacity);
    if (states_all || states(stated.visible, !object.visible)) out.flag("visible", object.visible);
    fields.properties(object.properties);
    if (states(stated.shape, true)) write_shape(fields, object);
}

// `area` is that of a tile layer.
void write_common_fields(TiledFields& fields, const Layer& layer, const CellRect& area = {}) {
    TiledPrinter& out = fields.out;
    const Appearance& appearance = layer.appearance;
    fields.number("id", layer.id);
    if (out.is_json() || !layer.name.empty()) out.text("name", layer.name);
    fields.text("class", layer.class_name);
    const Point position = layer.unused_position + Point{static_cast<double>(area.x), static_cast<double>(area.y)};
    if (out.is_json() || position.x != 0) out.number("x", position.x);
    if (out.is_json() || position.y != 0) out.number("y", position.y);
    if (layer.kind == LayerKind::tiles) {
        out.number("width", area.width);
        out.number("height", area.height);
    }
    if (out.is_json() || !appearance.visible) out.flag("visible", appearance.visible);
    fields.flag("locked", appearance.locked);
    if (out.is_json() || appearance.opacity != 1) out.number("opacity", appearance.opacity);
    fields.colour("tintcolor", appearance.tint);
    // Without an offset, the position of an image layer would be taken for one.
    if (appearance.offset != Point{} || layer.unused_position != Point{}) {
        out.number("offsetx", appearance.offset.x);
        out.number("offsety", appearance.offset.y);
    }
    fields.number("parallaxx", appearance.parallax.x, 1);
    fields.number("parallaxy", appearance.parallax.y, 1);
    fields.text("mode", layer.blend_mode, "normal");
}

void write_chunks(TiledFields& fields, const Layer& layer, const Map& map, const EncodedCells::OfLayer& cells) {
    TiledPrinter& out = fields.out;
    const CellRect painted = layer.tiles.bounds();
    if (out.is_json()) {
        write_common_fields(fields, layer, {0, 0, painted.width, painted.height});
        out.number("startx", painted.x);
        out.number("starty", painted.y);
    } else {
        write_common_fields(fields, layer, {0, 0, map.geometry.width, map.geometry.height});
    }
    fields.properties(layer.properties);
    out.open_cells(cells.format);
    out.open_list("chunks");
    for (const EncodedCells::Part& part : cells.parts) {
        out.open("chunk");
        write_area(out, part.chunk->area);
        out.cells(*part.chunk, part.text);
        out.close();
    }
    out.close();
    out.close();
}

void write_cells(TiledFields& fields, const Layer& layer, const EncodedCells::OfLayer& cells) {
    const EncodedCells::Part& whole = cells.parts.front();
    write_common_fields(fields, layer, whole.chunk->area);
    fields.properties(layer.properties);
    fields.out.open_cells(cells.format);
    fields.out.cells(*whole.chunk, whole.text);
    fields.out.close();
}

void write_layer(TiledFields& fields, const Layer& layer, const Map& map, const EncodedCells& cells) {
    if (layer.kind == LayerKind::objects) return write_object_layer(fields, layer);
    fields.out.open_layer(layer.kind);
    if (layer.kind == LayerKind::tiles) {
        if (map.infinite) write_chunks(fields, layer, map, cells.of(layer));
        else write_cells(fields, layer, cells.of(layer));
    } else if (layer.kind == LayerKind::image) {
        write_common_fields(fields, layer);
        fields.flag("repeatx", layer.repeat_x);
        fields.flag("repeaty", layer.repeat_y);
        fields.out.image(layer.image);
        fields.properties(layer.properties);
    } else {
        write_common_fields(fields, layer);
        fields.properties(layer.properties);
        write_layers(fields, layer.layers, map, cells);
    }
    fields.out.close();
}

}  // namespace

void write_area(TiledPrinter& out, const CellRect& area) {
    out.number("x", area.x);
    out.number("y", area.y);
    out.number("width", area.width);
    out.number("height", area.height);
}

void write_object_layer(TiledFields& fields, const Layer& layer) {
    TiledPrinter& out = fields.out;
    out.open_layer(LayerKind::objects);
    fields.colour("color", layer.colour);
    if (out.is_json() || layer.draw_by_index) out.text("draworder", layer.draw_by_index ? "index" : "topdown");
    write_common_fields(fields, layer);
    fields.properties(layer.properties);
    out.open_list("objects");
    for (const Object& object : layer.objects) {
        out.open("object");
        write_object(fields, object);
        out.close();
    }
    out.close();
    out.close();
}

void write_layers(TiledFields& fields, const std::vector<Layer>& layers, const Map& map, const EncodedCells& cells) {
    fields.out.open_list("layers");
    for (const Layer& layer : layers) write_layer(fields, layer, map, cells);
    fields.out.close();
}

}  // namespace tilec
