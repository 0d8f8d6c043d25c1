#include "read/assign.hpp"
#include "read/front_end.hpp"
#include "read/json_file.hpp"
#include "read/tile_data.hpp"
#include "read/wang.hpp"

#include <fmt/core.h>
#include <map>

namespace tilec {
namespace {

class JsonReader {
public:
    JsonReader(const Source& source, const Links& links) : json_{source}, links_{links} {}

    template <class Result>
    Result read(Result (JsonReader::*read_root)(Json)) {
        return json_.read([&](Json root) { return (this->*read_root)(root); });
    }

    Map map(Json value) {
        Map map{.file = json_.file(), .line = json_.line()};
        const auto on_field = [&](const Field& field) {
            require_type(field, "map");
            assign(map, field);
        };
        owner(value, map.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "layers") map.layers = layers(nested);
            else if (key == "tilesets")
                json_.items(nested, [&](Json item) { map.tilesets.push_back(map_tileset(item)); });
            else if (key == "editorsettings") editor_settings(nested, map.export_settings, &map);
        });
        size_bare_layers(map);
        decode_tile_data(map.layers, std::move(encoded_));
        return map;
    }

    Tileset tileset(Json value) {
        MapTileset unused;
        return tileset_or_reference(value, unused);
    }

    Template object_template(Json value) {
        Template result;
        MapTileset entry;
        json_.members(
            value, [&](const Field& field) { require_type(field, "template"); },
            [&](std::string_view key, Json nested) {
                if (key == "object") read_object(nested, result.object);
                else if (key == "tileset") entry = map_tileset(nested);
            });
        result.first_gid = entry.first_gid;
        result.tileset_source = entry.source;
        return result;
    }

private:
    static void require_type(const Field& field, std::string_view wanted) {
        if (field.name != "type" || field.text == wanted) return;
        throw Failure{Code::map_invalid,
                      fmt::format("the file holds a {} where a {} is needed", quote(field.text), wanted),
                      fmt::format("Name a Tiled {} file instead.", wanted)};
    }

    // Reads an object that may have properties.
    template <class OnField, class OnNested>
    void owner(Json value, Properties& properties, OnField&& on_field, OnNested&& on_nested) {
        JsonFile::OldTypes types;
        json_.members(value, on_field, [&](std::string_view key, Json nested) {
            if (key == "properties") properties = json_.properties(nested);
            else if (key == "propertytypes") types = json_.old_types(nested);
            else on_nested(key, nested);
        });
        json_.apply(types, properties);
    }

    template <class Target>
    void assign_all(Json value, Target& target) {
        json_.fields(value, [&](const Field& field) { assign(target, field); });
    }

    void assign_image(Image& image, const Field& field) {
        if (field.name == "image") {
            image.source = FileRef::resolve(field.text, json_.folder());
            image.line = json_.line();
        } else if (field.name == "imagewidth") image.width = std::max(field.any_int(), 0);
        else if (field.name == "imageheight") image.height = std::max(field.any_int(), 0);
        else if (field.name == "transparentcolor") image.transparent = field.colour();
    }

    void editor_settings(Json value, ExportSettings& settings, Map* map) {
        json_.members(value, [&](std::string_view key, Json nested) {
            if (key == "export")
                json_.fields(nested, [&](const Field& field) { assign(settings, field, json_.folder()); });
            else if (key == "chunksize" && map)
                json_.fields(nested, [&](const Field& field) { assign_chunk_size(*map, field); });
        });
    }

    MapTileset map_tileset(Json value) {
        MapTileset entry{.line = json_.line()};
        Tileset embedded = tileset_or_reference(value, entry);
        if (!entry.source.empty()) return entry;
        links_.resolve_embedded(embedded);
        entry.tileset = std::make_shared<const Tileset>(std::move(embedded));
        return entry;
    }

    // Before Tiled 1.2 a tile's parts stood in three objects, each keyed by the tile's id.
    struct OldTiles {
        std::map<std::uint32_t, Tile> tiles;
        std::map<std::uint32_t, Properties> properties;
        std::map<std::uint32_t, JsonFile::OldTypes> types;
    };

    template <class Visit>
    void by_tile_id(Json object, Visit&& visit) {
        if (!JsonFile::is(object, JsonType::object)) return;
        json_.members(object, [&](std::string_view key, Json value) { visit(Field{"tile id", key}.tile_id(), value); });
    }

    void add_old_tiles(Tileset& tileset, OldTiles old) {
        for (Tile& tile : old.properties.empty() ? std::span<Tile>{} : tileset.tiles)
            old.tiles[tile.id] = std::move(tile);
        if (!old.properties.empty()) tileset.tiles.clear();
        for (auto& [id, properties] : old.properties) {
            json_.apply(old.types[id], properties);
            Tile& tile = old.tiles[id];
            tile.id = id;
            tile.line = properties.empty() ? tileset.line : properties.front().line;
            inherit(tile.properties, properties, Origin::own);
        }
        for (auto& entry : old.tiles) tileset.tiles.push_back(std::move(entry.second));
    }

    Tileset tileset_or_reference(Json value, MapTileset& entry) {
        Tileset tileset{.file = json_.file(), .line = json_.line()};
        WangSetBuilder terrains;
        OldTiles old;
        const auto on_field = [&](const Field& field) {
            require_type(field, "tileset");
            assign(entry, field, json_.folder());
            assign(tileset, field);
            assign_image(tileset.image, field);
        };
        owner(value, tileset.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "tiles" && JsonFile::is(nested, JsonType::array))
                json_.items(nested, [&](Json item) { tileset.tiles.push_back(tile(item, 0, terrains)); });
            else if (key == "tiles")
                by_tile_id(nested, [&](std::uint32_t id, Json item) { old.tiles[id] = tile(item, id, terrains); });
            else if (key == "tileproperties")
                by_tile_id(nested, [&](std::uint32_t id, Json item) { old.properties[id] = json_.properties(item); });
            else if (key == "tilepropertytypes")
                by_tile_id(nested, [&](std::uint32_t id, Json item) { old.types[id] = json_.old_types(item); });
            else if (key == "tileoffset") assign_all(nested, tileset.tile_offset);
            else if (key == "grid") json_.fields(nested, [&](const Field& field) { assign_grid(tileset, field); });
            else if (key == "transformations")
                json_.fields(nested, [&](const Field& field) { assign_transformations(tileset, field); });
            else if (key == "editorsettings") editor_settings(nested, tileset.export_settings, nullptr);
            else if (key == "wangsets")
                json_.items(nested, [&](Json item) { tileset.wang_sets.push_back(wang_set(item)); });
            else if (key == "terrains") add_colours(terrains, wang_colours(nested), WangSetBuilder::List::all);
        });
        add_old_tiles(tileset, std::move(old));
        terrains.finish_terrains(tileset);
        return tileset;
    }

    Tile tile(Json value, std::uint32_t id, WangSetBuilder& terrains) {
        Tile tile{.id = id, .line = json_.line()};
        std::string_view corners;
        const auto on_field = [&](const Field& field) {
            assign(tile, field);
            assign_image(tile.image, field);
        };
        owner(value, tile.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "objectgroup") tile.shapes = layer(nested, true);
            else if (key == "animation")
                json_.items(nested, [&](Json item) { assign_all(item, tile.animation.emplace_back()); });
            else if (key == "terrain") corners = JsonFile::inside(nested);
        });
        terrains.add_terrain_tile(tile.id, corners);
        return tile;
    }

    std::vector<WangColour> wang_colours(Json array) {
        std::vector<WangColour> colours;
        json_.items(array, [&](Json item) {
            WangColour& colour = colours.emplace_back();
            owner(
                item, colour.properties, [&](const Field& field) { assign(colour, field); },
                [](std::string_view, Json) {});
        });
        return colours;
    }

    static void add_colours(WangSetBuilder& builder, std::vector<WangColour> colours, WangSetBuilder::List list) {
        for (WangColour& colour : colours) builder.add_colour(std::move(colour), list);
    }

    void add_wang_tile(Json value, WangSetBuilder& builder) {
        std::uint32_t id = 0;
        std::string_view colours;
        json_.members(value, [&](std::string_view key, Json member) {
            if (key == "tileid") id = JsonFile::field(key, member).tile_id();
            else if (key == "wangid") colours = JsonFile::inside(member);
        });
        builder.add_tile(id, colours);
    }

    WangSet wang_set(Json value) {
        using List = WangSetBuilder::List;
        WangSetBuilder builder;
        std::vector<WangColour> corners;  // They stand first in the file, but are numbered after the edges.
        const auto on_field = [&](const Field& field) { assign(builder.set, field); };
        owner(value, builder.set.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "colors") add_colours(builder, wang_colours(nested), List::all);
            else if (key == "edgecolors") add_colours(builder, wang_colours(nested), List::edge);
            else if (key == "cornercolors") corners = wang_colours(nested);
            else if (key == "wangtiles") json_.items(nested, [&](Json item) { add_wang_tile(item, builder); });
        });
        add_colours(builder, std::move(corners), List::corner);
        return builder.finish();
    }

    std::vector<Layer> layers(Json array) {
        std::vector<Layer> layers;
        json_.items(array, [&](Json item) {
            json_.tally().count_layer();
            layers.push_back(layer(item, false));
        });
        return layers;
    }

    void set_text(EncodedChunk& chunk, std::string_view text) {
        chunk.line = json_.line();
        chunk.text = [text] { return text; };
    }

    EncodedChunk chunk(Json value) {
        EncodedChunk chunk{.line = json_.line()};
        const auto on_field = [&](const Field& field) {
            if (field.name == "data") set_base64(chunk, field);
            else assign(chunk.area, field);
        };
        json_.members(value, on_field, [&](std::string_view key, Json nested) {
            if (key == "data") set_text(chunk, JsonFile::inside(nested));
        });
        return chunk;
    }

    void set_base64(EncodedChunk& chunk, const Field& field) {
        has_base64_ = true;
        set_text(chunk, field.text);
    }

    // The fields of a layer that mean something only once its type, which comes late, is known.
    struct LayerParts {
        std::string_view type;
        std::vector<Field> place;
        EncodedChunk whole;
        std::optional<std::vector<EncodedChunk>> chunks;
    };

    Layer layer(Json value, bool in_tile) {
        Layer layer{.line = json_.line()};
        LayerParts parts;
        const std::size_t encoded_before = encoded_.size();
        has_base64_ = false;
        const auto on_field = [&](const Field& field) {
            constexpr auto place = spellings("x", "y", "width", "height", "startx", "starty");
            if (field.name == "type") parts.type = field.text;
            else if (field.name == "data") set_base64(parts.whole, field);
            else if (std::ranges::count(place, field.name) > 0) parts.place.push_back(field);
            assign(layer, field);
            assign_image(layer.image, field);
        };
        owner(value, layer.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "objects")
                json_.items(nested, [&](Json item) { read_object(item, layer.objects.emplace_back()); });
            else if (key == "data") set_text(parts.whole, JsonFile::inside(nested));
            else if (key == "layers") json_.tally().nest([&] { layer.layers = layers(nested); });
            else if (key == "chunks") {
                parts.chunks.emplace();
                json_.items(nested, [&](Json item) { parts.chunks->push_back(chunk(item)); });
            }
        });
        layer.kind = in_tile ? LayerKind::objects : kind_of(parts.type);
        if (layer.kind != LayerKind::objects) layer.objects.clear();
        if (layer.kind != LayerKind::group) {
            layer.layers.clear();
            encoded_.resize(encoded_before);
        }
        if (layer.kind == LayerKind::tiles) {
            layer.encoding = has_base64_ ? Encoding::base64 : Encoding::csv;
            encoded_.push_back(place_chunks(std::move(parts)));
        }
        return layer;
    }

    static LayerKind kind_of(std::string_view type) {
        constexpr auto types = spellings("tilelayer", "objectgroup", "imagelayer", "group");
        const auto* const found = std::ranges::find(types, type);
        if (found == types.end()) throw Field{"type", type}.invalid("one of " + join(types, ", "));
        return static_cast<LayerKind>(found - types.begin());
    }

    static std::vector<EncodedChunk> place_chunks(LayerParts parts) {
        CellRect area, start;
        for (const Field& field : parts.place) {
            if (field.name.starts_with("start")) assign(start, {field.name.substr(5), field.text});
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

    // Hand-written maps for simple loaders leave out a layer's size.
    void size_bare_layers(const Map& map) {
        for (std::vector<EncodedChunk>& chunks : encoded_)
            if (!map.infinite && chunks.size() == 1 && chunks[0].area == CellRect{})
                chunks[0].area = {0, 0, map.geometry.width, map.geometry.height};
    }

    void read_object(Json value, Object& object) {
        json_.tally().count_object();
        object.line = json_.line();
        const auto mark = [&](Shape shape) {
            object.shape = shape;
            object.stated.shape = true;
        };
        const auto on_field = [&](const Field& field) {
            if (field.name == "template" && !field.text.empty())
                object.from_template = links_.find_template(FileRef::resolve(field.text, json_.folder()));
            else if (const auto shape = field.text == "true" ? shape_marked_by(field.name) : std::nullopt;
                     shape && shape != Shape::text)
                mark(*shape);
            else assign(object, field);
        };
        owner(value, object.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "text") {
                Text text;
                assign_all(nested, text);
                object.text = std::make_shared<const Text>(std::move(text));
                mark(Shape::text);
            } else if (key == "polygon" || key == "polyline") {
                json_.items(nested, [&](Json item) { assign_all(item, object.points.emplace_back()); });
                mark(key == "polygon" ? Shape::polygon : Shape::polyline);
            }
        });
    }

    JsonFile json_;
    const Links& links_;
    std::vector<std::vector<EncodedChunk>> encoded_;
    bool has_base64_ = false;  // Whether the layer being read has its data as strings.
};

}  // namespace

Map read_json_map(const Source& source, const Links& links) {
    return JsonReader{source, links}.read(&JsonReader::map);
}

Tileset read_json_tileset(const Source& source, const Links& links) {
    return JsonReader{source, links}.read(&JsonReader::tileset);
}

Template read_json_template(const Source& source, const Links& links) {
    return JsonReader{source, links}.read(&JsonReader::object_template);
}

}  // namespace tilec
