#include "read/json/json_tileset.hpp"
#include "read/tiled/assign.hpp"
#include "read/tiled/front_end.hpp"

namespace tilec {
namespace {

MapTileset map_tileset(JsonFile& json, JsonLayers& layers, Json value, const Links& links) {
    MapTileset entry{.line = json.line()};
    Tileset embedded = read_tileset(json, layers, value, entry);
    if (entry.source.empty()) entry.tileset = links.resolve_embedded(std::move(embedded));
    return entry;
}

void read_editor_settings(JsonFile& json, Json value, Map& map) {
    json.members(value, [&](std::string_view key, Json nested) {
        if (key == "export") json.assign_all(nested, map.export_settings, json.folder());
        else if (key == "chunksize") json.fields(nested, [&](const Field& field) { assign_chunk_size(map, field); });
    });
}

}  // namespace

Map read_json_map(const Source& source, const Links& links) {
    JsonFile json{source, JsonFile::Dialect::tiled};
    JsonLayers layers{json, links};
    return json.read([&](Json root) {
        Map map{.file = json.file(), .line = json.line()};
        EncodedLayers encoded;
        const auto on_field = [&](const Field& field) {
            JsonFile::require_type(field, "map");
            assign(map, field);
        };
        json.owner(root, map.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "layers") {
                map.layers = layers.layers(nested);
                encoded = layers.take_encoded();
            } else if (key == "tilesets") {
                json.items(nested, [&](Json item) { map.tilesets.push_back(map_tileset(json, layers, item, links)); });
            } else if (key == "editorsettings") {
                read_editor_settings(json, nested, map);
            }
        });
        decode_tile_data(map, std::move(encoded), links.stripped);
        map.problems = json.take_problems();
        return map;
    });
}

Tileset read_json_tileset(const Source& source, const Links& links) {
    JsonFile json{source, JsonFile::Dialect::tiled};
    JsonLayers layers{json, links};
    MapTileset unused;
    return json.read([&](Json root) {
        Tileset tileset = read_tileset(json, layers, root, unused);
        tileset.problems = json.take_problems();
        return tileset;
    });
}

Template read_json_template(const Source& source, const Links& links) {
    JsonFile json{source, JsonFile::Dialect::tiled};
    JsonLayers layers{json, links};
    return json.read([&](Json root) {
        Object object;
        MapTileset entry;
        const auto on_field = [](const Field& field) { JsonFile::require_type(field, "template"); };
        json.members(root, on_field, [&](std::string_view key, Json nested) {
            if (key == "object") layers.read_object(nested, object);
            else if (key == "tileset") json.assign_all(nested, entry, json.folder());
        });
        return Template{.object = std::move(object),
                        .first_gid = entry.first_gid,
                        .tileset_source = entry.source,
                        .problems = json.take_problems()};
    });
}

}  // namespace tilec
