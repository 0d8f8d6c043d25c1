#include "read/json/json_layers.hpp"

#include "read/tiled/assign.hpp"
#include "read/tiled/tiled_names.hpp"

namespace tilec {
namespace {

// The fields of a layer that mean something only once its type, which comes late, is known.
struct LayerParts {
    std::string_view type;
    std::vector<Field> place;
    EncodedChunk whole;
    std::optional<std::vector<EncodedChunk>> chunks;
};

LayerKind kind_of(std::string_view type) {
    const auto* const found = std::ranges::find(json_layer_types, type);
    if (found == json_layer_types.end()) throw Field{"type", type}.invalid("one of " + join(json_layer_types, ", "));
    return static_cast<LayerKind>(found - json_layer_types.begin());
}

std::vector<EncodedChunk> place_chunks(LayerParts parts) {
    // Tiled prefers `data` to `chunks`. An empty `data` beside them can only be a placeholder.
    if (parts.whole.text && !trim(*parts.whole.text).empty()) parts.chunks.reset();
    CellRect area, start;
    for (const Field& field : parts.place) {
        if (parts.chunks && field.name != "x" && field.name != "y") continue;  // Each chunk has its own place.
        if (field.name.starts_with("start")) assign(start, {field.name.substr(5), field.text, field.log});
        else assign(area, field);
    }
    if (!parts.chunks) {
        parts.chunks.emplace();
        parts.whole.area = {start.x, start.y, area.width, area.height};
        if (parts.whole.text) parts.chunks->push_back(std::move(parts.whole));
    }
    for (EncodedChunk& chunk : *parts.chunks) {
        chunk.area.x += area.x;
        chunk.area.y += area.y;
    }
    return std::move(*parts.chunks);
}

}  // namespace

std::vector<Layer> JsonLayers::layers(Json array) {
    std::vector<Layer> layers;
    json_.items(array, [&](Json item) {
        json_.counter().count_layer();
        layers.push_back(layer(item));
    });
    return layers;
}

// The form of the data decides its encoding, whatever the layer says.
void JsonLayers::read_data(Json value, EncodedChunk& chunk, Layer& layer) {
    const bool is_array = JsonFile::is(value, JsonType::array);
    layer.encoding = is_array ? Encoding::csv : Encoding::base64;
    chunk.form = is_array ? EncodedChunk::Form::array : EncodedChunk::Form::base64;
    chunk.line = json_.line();
    chunk.text = is_array ? JsonFile::inside(value) : value.get_string().value();
}

EncodedChunk JsonLayers::chunk(Json value, Layer& layer) {
    json_.counter().count_chunk();
    EncodedChunk chunk{.line = json_.line()};
    json_.members(value, [&](std::string_view key, Json member) {
        if (key == "data") read_data(member, chunk, layer);
        else if (!JsonFile::is_nested(member)) assign(chunk.area, JsonFile::field(key, member, json_.log()));
    });
    return chunk;
}

Layer JsonLayers::layer(Json value, std::optional<LayerKind> kind) {
    Layer layer{.line = json_.line()};
    LayerParts parts;
    EncodedLayers inner;
    const auto on_field = [&](const Field& field) {
        constexpr auto place = spellings("x", "y", "width", "height", "startx", "starty");
        if (field.name == "type") parts.type = field.text;
        else if (std::ranges::count(place, field.name) > 0) parts.place.push_back(field);
        assign(layer, field);
        json_.assign_image(layer.image, field);
    };
    json_.owner(value, layer.properties, [&](std::string_view key, Json member) {
        if (key == "data") {
            read_data(member, parts.whole, layer);
        } else if (key == "objects") {
            if (JsonFile::is(member, JsonType::array))
                layer.objects.reserve(std::min<std::size_t>(member.count_elements(), limits::objects));
            json_.items(member, [&](Json item) { read_object(item, layer.objects.emplace_back()); });
        } else if (key == "chunks") {
            parts.chunks.emplace();
            json_.items(member, [&](Json item) { parts.chunks->push_back(chunk(item, layer)); });
        } else if (key == "layers") {
            EncodedLayers outer = take_encoded();
            json_.counter().nest([&] { layer.layers = layers(member); });
            inner = std::exchange(encoded_, std::move(outer));
        } else if (!JsonFile::is_nested(member)) {
            on_field(JsonFile::field(key, member, json_.log()));
        }
    });
    layer.kind = kind ? *kind : kind_of(parts.type);
    if (layer.kind != LayerKind::objects) layer.objects.clear();
    if (layer.kind != LayerKind::image) layer.image = {};
    if (layer.kind == LayerKind::tiles) encoded_.push_back(place_chunks(std::move(parts)));
    else
        for (const Field& field : parts.place) assign(layer.unused_position, field);
    if (layer.kind == LayerKind::group) std::ranges::move(inner, std::back_inserter(encoded_));
    else layer.layers.clear();
    return layer;
}

void JsonLayers::read_object(Json value, Object& object) {
    json_.counter().count_object();
    object.line = json_.line();
    const auto mark = [&](Shape shape) {
        object.shape = shape;
        object.stated.shape = true;
    };
    const auto on_field = [&](const Field& field) {
        const auto shape = field.text == "true" || field.text == "1" ? shape_marked_by(field.name) : std::nullopt;
        if (shape && shape != Shape::text) mark(*shape);
        else if (field.name == "template") object.from_template = templates_.find(field.text);
        else assign(object, field);
    };
    json_.owner(value, object.properties, on_field, [&](std::string_view key, Json nested) {
        if (key == "text" && JsonFile::is(nested, JsonType::object)) {
            Text text;
            json_.assign_all(nested, text);
            object.text = std::make_shared<const Text>(std::move(text));
            mark(Shape::text);
        } else if (key == "polygon" || key == "polyline") {
            json_.assign_each(nested, object.points);
            mark(key == "polygon" ? Shape::polygon : Shape::polyline);
        }
    });
}

}  // namespace tilec
