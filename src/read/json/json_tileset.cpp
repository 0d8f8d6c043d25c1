#include "read/json/json_tileset.hpp"

#include "read/tiled/assign.hpp"
#include "read/tiled/wang.hpp"

namespace tilec {
namespace {

std::vector<WangColour> wang_colours(JsonFile& json, Json array) {
    std::vector<WangColour> colours;
    json.items(array, [&](Json item) {
        json.counter().count_value();
        WangColour& colour = colours.emplace_back();
        const auto on_field = [&](const Field& field) { assign(colour, field); };
        json.owner(item, colour.properties, on_field, [](std::string_view, Json) {});
    });
    return colours;
}

void add_colours(WangSetBuilder& builder, std::vector<WangColour> colours, WangSetBuilder::List list) {
    for (WangColour& colour : colours) builder.add_colour(std::move(colour), list);
}

void add_wang_tile(JsonFile& json, Json value, WangSetBuilder& builder) {
    std::uint32_t id = 0;
    std::string_view colours;
    json.members(value, [&](std::string_view key, Json member) {
        if (key == "tileid") id = JsonFile::field(key, member, json.log()).tile_id();
        else if (key == "wangid") colours = JsonFile::inside(member);
    });
    builder.add_tile(id, {"wangid", colours, json.log()});
}

WangSet wang_set(JsonFile& json, Json value) {
    json.counter().count_set();
    WangSetBuilder builder;
    std::vector<WangColour> corners;  // They come first in the file, but are numbered after the edges.
    const auto on_field = [&](const Field& field) { assign(builder.set, field); };
    json.owner(value, builder.set.properties, on_field, [&](std::string_view key, Json nested) {
        if (key == "colors") add_colours(builder, wang_colours(json, nested), WangSetBuilder::List::all);
        else if (key == "edgecolors") add_colours(builder, wang_colours(json, nested), WangSetBuilder::List::edge);
        else if (key == "cornercolors") corners = wang_colours(json, nested);
        else if (key == "wangtiles") json.items(nested, [&](Json item) { add_wang_tile(json, item, builder); });
    });
    add_colours(builder, std::move(corners), WangSetBuilder::List::corner);
    return builder.finish();
}

class TilesetReader {
public:
    TilesetReader(JsonFile& json, JsonLayers& layers)
        : json_{json}, layers_{layers}, tileset_{.file = json.file(), .line = json.line()} {}

    Tileset read(Json value, MapTileset& entry) {
        json_.counter().count_set();
        const auto on_field = [&](const Field& field) {
            JsonFile::require_type(field, "tileset");
            assign(entry, field, json_.folder());
            assign(tileset_, field);
            json_.assign_image(tileset_.image, field);
        };
        json_.owner(value, tileset_.properties, on_field,
                    [&](std::string_view key, Json nested) { read_part(key, nested); });
        add_old_tiles();
        terrains_.finish_terrains(tileset_);
        return std::move(tileset_);
    }

private:
    void read_part(std::string_view key, Json value) {
        if (key == "tiles" && JsonFile::is(value, JsonType::array))
            json_.items(value, [&](Json item) { tileset_.tiles.push_back(tile(item, 0)); });
        else if (key == "tiles")
            by_tile_id(value, [&](std::uint32_t id, Json item) { old_tiles_[id] = tile(item, id); });
        else if (key == "tileproperties")
            by_tile_id(value, [&](std::uint32_t id, Json item) {
                json_.counter().count_tile();
                old_properties_[id] = json_.properties(item);
            });
        else if (key == "tilepropertytypes")
            by_tile_id(value, [&](std::uint32_t id, Json item) {
                json_.counter().count_value();
                old_types_[id] = json_.old_types(item);
            });
        else if (key == "tileoffset") json_.assign_all(value, tileset_.tile_offset);
        else if (key == "grid") json_.fields(value, [&](const Field& field) { assign_grid(tileset_, field); });
        else if (key == "transformations")
            json_.fields(value, [&](const Field& field) { assign_transformations(tileset_, field); });
        else if (key == "editorsettings")
            json_.members(value, [&](std::string_view name, Json nested) {
                if (name == "export") json_.assign_all(nested, tileset_.export_settings, json_.folder());
            });
        else if (key == "wangsets")
            json_.items(value, [&](Json item) { tileset_.wang_sets.push_back(wang_set(json_, item)); });
        else if (key == "terrains") add_colours(terrains_, wang_colours(json_, value), WangSetBuilder::List::all);
    }

    Tile tile(Json value, std::uint32_t id) {
        json_.counter().count_tile();
        Tile tile{.id = id, .line = json_.line()};
        std::string_view corners;
        const auto on_field = [&](const Field& field) {
            assign(tile, field);
            json_.assign_image(tile.image, field);
        };
        json_.owner(value, tile.properties, on_field, [&](std::string_view key, Json nested) {
            if (key == "objectgroup") tile.shapes = layers_.layer(nested, LayerKind::objects);
            else if (key == "animation") json_.assign_each(nested, tile.animation);
            else if (key == "terrain" && JsonFile::is(nested, JsonType::array)) corners = JsonFile::inside(nested);
        });
        terrains_.add_terrain_tile(tile.id, {"terrain", corners, json_.log()});
        return tile;
    }

    template <class Visit>
    void by_tile_id(Json object, Visit&& visit) {
        if (!JsonFile::is(object, JsonType::object)) return;
        json_.members(object, [&](std::string_view key, Json value) { visit(Field{"tile id", key}.tile_id(), value); });
    }

    void add_old_tiles() {
        if (!old_properties_.empty())
            for (Tile& tile : std::exchange(tileset_.tiles, {})) old_tiles_[tile.id] = std::move(tile);
        for (auto& [id, properties] : old_properties_) {
            json_.apply(old_types_[id], properties);
            const int line = properties.empty() ? tileset_.line : properties.front().line;
            Tile& tile = old_tiles_.try_emplace(id, Tile{.id = id, .line = line}).first->second;
            inherit(tile.properties, properties, Origin::own);
        }
        for (auto& entry : old_tiles_) tileset_.tiles.push_back(std::move(entry.second));
    }

    JsonFile& json_;
    JsonLayers& layers_;
    Tileset tileset_;
    WangSetBuilder terrains_;

    // Before Tiled 1.2 a tile's parts were in three objects, each keyed by the tile's id.
    std::map<std::uint32_t, Tile> old_tiles_;
    std::map<std::uint32_t, Properties> old_properties_;
    std::map<std::uint32_t, JsonFile::OldTypes> old_types_;
};

}  // namespace

Tileset read_tileset(JsonFile& json, JsonLayers& layers, Json value, MapTileset& entry) {
    return TilesetReader{json, layers}.read(value, entry);
}

}  // namespace tilec
