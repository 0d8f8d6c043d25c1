#include "read/xml/xml_layers.hpp"

#include "read/locating.hpp"
#include "read/tiled/assign.hpp"
#include "read/tiled/tiled_names.hpp"

namespace tilec {

void XmlLayers::add_layer(std::string_view name, const Element& element, std::vector<Layer>& layers) {
    const auto* const tag = std::ranges::find(xml_layer_tags, name);
    if (tag == xml_layer_tags.end()) return xml_.skip(element);
    xml_.counter().count_layer();
    layers.push_back(layer(static_cast<LayerKind>(tag - xml_layer_tags.begin()), element));
}

Layer XmlLayers::layer(LayerKind kind, const Element& element) {
    Layer layer{.kind = kind, .line = xml_.line()};
    xml_.assign_all(element, layer);
    const bool has_old_offset = kind == LayerKind::image && !element.Attribute("offsetx");
    if (kind != LayerKind::tiles)
        xml_.assign_all(element, has_old_offset ? layer.appearance.offset : layer.unused_position);
    if (kind == LayerKind::objects) layer.objects.reserve(XmlFile::count_children(element, "object", limits::objects));
    if (kind == LayerKind::tiles) encoded_.push_back(layer_data(element, layer));
    xml_.children(element, [&](std::string_view name, const Element& child) {
        if (name == "object" && kind == LayerKind::objects) read_object(child, layer.objects.emplace_back());
        else if (name == "properties") xml_.add_properties(child, layer.properties);
        else if (name == "image" && kind == LayerKind::image) layer.image = xml_.image(child);
        else if (kind == LayerKind::group) xml_.counter().nest([&] { add_layer(name, child, layer.layers); });
        else if (kind != LayerKind::tiles || &child != element.FirstChildElement("data")) xml_.skip(child);
    });
    return layer;
}

std::vector<EncodedChunk> XmlLayers::layer_data(const Element& element, Layer& layer) {
    CellRect area;
    xml_.assign_all(element, area);
    std::vector<EncodedChunk> chunks;
    const Element* data = element.FirstChildElement("data");
    if (!data) return chunks;
    layer.encoding = Encoding::xml;
    locating({"", data->GetLineNum()}, [&] { xml_.assign_all(*data, layer); });
    if (!data->FirstChildElement("chunk")) {
        if (!data->NoChildren()) chunks.push_back(chunk(*data, area, layer.encoding));
        return chunks;
    }
    xml_.children(*data, "chunk", [&](const Element& child) {
        CellRect part;
        xml_.assign_all(child, part);
        chunks.push_back(chunk(child, {area.x + part.x, area.y + part.y, part.width, part.height}, layer.encoding));
    });
    return chunks;
}

EncodedChunk XmlLayers::chunk(const Element& element, const CellRect& area, Encoding encoding) {
    xml_.counter().count_chunk();
    EncodedChunk chunk{area, element.GetLineNum()};
    if (encoding == Encoding::base64) chunk.form = EncodedChunk::Form::base64;
    if (const std::string_view text = xml_.text(element); !text.empty()) chunk.text = text;
    if (chunk.text && encoding == Encoding::xml)
        throw Failure{Code::map_invalid, "the layer's data is text, but names no encoding",
                      R"(Add encoding="csv" or encoding="base64" to <data>.)"};
    xml_.children(element, "tile", [&](const Element& cell) {
        const char* gid = cell.Attribute("gid");
        chunk.listed.push_back(gid ? Field{"gid", gid, &xml_.log()}.gid() : Gid{});
    });
    return chunk;
}

void XmlLayers::read_object(const Element& element, Object& object) {
    xml_.counter().count_object();
    object.line = xml_.line();
    xml_.fields(element, [&](const Field& field) {
        if (field.name == "template") object.from_template = templates_.find(field.text);
        else assign(object, field);
    });
    xml_.children(element, [&](std::string_view name, const Element& child) {
        if (name == "properties") xml_.add_properties(child, object.properties);
        else if (const auto shape = shape_marked_by(name)) read_shape(child, *shape, object);
        else xml_.skip(child);
    });
}

void XmlLayers::read_shape(const Element& element, Shape shape, Object& object) {
    object.shape = shape;
    object.stated.shape = true;
    if (shape == Shape::text) {
        Text text{std::string{xml_.text(element)}};
        xml_.assign_all(element, text);
        object.text = std::make_shared<const Text>(std::move(text));
    }
    for (std::string_view rest = trim(XmlFile::attribute(element, "points")); !rest.empty();) {
        xml_.counter().count_value();
        const std::string_view pair{rest.begin(), std::ranges::find_if(rest, is_space)};
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos) throw Field{"points", pair}.invalid("pairs such as 8,-2.5");
        object.points.push_back(
            {Field{"points", pair.substr(0, comma)}.real(), Field{"points", pair.substr(comma + 1)}.real()});
        rest = trim(rest.substr(pair.size()));
    }
}

}  // namespace tilec
