#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/grid/grid_readers.hpp"
#include "write/grid/json.hpp"
#include "write/grid/swatch.hpp"
#include "write/grid/types.hpp"
#include "write/grid/writers.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

void print_colour(JsonWriter& json, Colour colour) {
    json.key("color").open_array(JsonWriter::Layout::one_line);
    for (const std::uint8_t channel : {colour.red, colour.green, colour.blue}) json.integer(channel);
    if (colour.alpha != 255) json.integer(colour.alpha);
    json.close();
}

bool has_own_colour(const Tile& tile) {
    return std::ranges::any_of(tile.properties, [](const Property& property) {
        return property.name == "color" && property.type == PropertyType::colour && !property.text().empty();
    });
}

// A type's properties, less those that the caller writes itself. A kind of collision that came from the settings or
// from the tile's layer is added, so that the grid means the same on its own.
Properties other_properties(const TileType& type, const Map& map) {
    const bool states_kind = type.is_solid() || (type.is_placed && !map.from_grid);
    Properties properties = type.tile.properties;
    std::erase_if(properties, [&](const Property& property) {
        return property.name == "solid" || (property.name == "color" && has_own_colour(type.tile)) ||
               (property.name == "collision" && states_kind) || (property.name == character_property && map.from_grid);
    });
    if (states_kind && type.kind && !type.is_solid())
        properties.push_back({.name = "collision", .value = std::string{name_of(*type.kind)}});
    return properties;
}

// The reader keeps what a grid says of id 0 on its tileset.
void add_empty_type(std::map<std::uint32_t, TileType>& types, const Map& map) {
    Tile& tile = types[0].tile;
    const Tileset* tileset = map.tilesets.empty() ? nullptr : map.tilesets.front().tileset.get();
    if (!tileset || tileset->name != grid_tileset) return;
    tile.class_name = tileset->class_name;
    tile.properties = tileset->properties;
}

void print_row_type(JsonWriter& json, std::uint32_t id, const TileType& type, GridSource& source, const Path& folder) {
    std::string name = type.tile.class_name;
    if (name.empty() && type.kind == Role::platform) source.losses.add("one-way platforms", fmt::format("gid {}", id));
    if (name.empty()) name = type.kind ? name_of(*type.kind) : id == 0 ? "empty" : fmt::format("tile {}", id);
    json.key(std::to_string(id)).open_object();
    json.key("name").string(name);
    Properties others = other_properties(type, source.map);
    if (std::ranges::count(others, "color", &Property::name) == 0)
        print_colour(json, id == 0 && !has_own_colour(type.tile) ? Colour{} : colour_of(type.tile));
    json.key("solid").boolean(type.is_solid());
    print_members(json, others, {"name"}, folder, source.losses);
    json.close();
}

void print_tile_properties(JsonWriter& json, std::uint32_t id, const TileType& type, GridSource& source,
                           const Path& folder) {
    const Properties others = other_properties(type, source.map);
    if (type.tile.properties.empty() && others.empty() && type.tile.class_name.empty() && !type.is_solid()) return;
    json.key(std::to_string(id)).open_object();
    if (type.is_solid() || find_property(type.tile.properties, "solid")) json.key("solid").boolean(type.is_solid());
    if (!type.tile.class_name.empty()) json.key("class").string(type.tile.class_name);
    if (has_own_colour(type.tile)) print_colour(json, colour_of(type.tile));
    print_members(json, others, {"class"}, folder, source.losses);
    json.close();
}

void print_layers(JsonWriter& json, GridSource& source) {
    json.key("layers").open_object();
    if (!source.main) print_rows(json.key(main_layer), source.tiles);
    std::set<std::string> names{std::string{main_layer}};
    for (const Layer* layer : source.tile_layers) {
        std::string name = layer == source.main ? std::string{main_layer} : layer->name;
        while (layer != source.main && !names.insert(name).second) {
            source.losses.add("two layers of one name", quote(layer->name), layer->line);
            name += fmt::format(" {}", names.size());
        }
        print_rows(json.key(name), layer->tiles.copy(source.area));
    }
    json.close();
}

// The one tileset whose image the ids count through: that of the first tile.
const MapTileset* agk_tileset(GridSource& source) {
    const auto first = std::ranges::find_if_not(source.tiles.cells, &Gid::empty);
    const MapTileset* entry = source.map.tilesets.empty() ? nullptr : &source.map.tilesets.front();
    if (first != source.tiles.cells.end()) entry = source.map.tile(*first).owner;
    if (!entry) return nullptr;
    const Tileset& tileset = *entry->tileset;
    const auto has_picture = [](const Tile& tile) { return !tile.image.empty(); };
    const int size = source.map.geometry.tile_height;
    const bool is_plain_sheet = tileset.image.embedded.empty() && tileset.margin == 0 && tileset.spacing == 0 &&
                                tileset.tile_width == size && tileset.tile_height == size &&
                                tileset.tile_offset == Point{};
    if (tileset.is_collection() ? std::ranges::any_of(tileset.tiles, has_picture) : !is_plain_sheet)
        source.losses.add("tilesets other than a plain sheet with tiles of the cells' size", quote(tileset.name),
                          entry->line);
    return entry;
}

std::string agk_image(GridSource& source, const MapTileset* entry, const Path& folder) {
    std::string path = entry ? entry->tileset->image.source.relative_to(folder) : "";
    if (path.find_first_of(",\r\n") == std::string::npos) return path;
    source.losses.add("an image's path with a comma in it", quote(path));
    return {};
}

}  // namespace

std::string write_rows_json(GridSource& source, const Path& folder) {
    source.lose_other_layers();
    source.lose_objects();
    std::map<std::uint32_t, TileType> types = tile_types(source, source.map.from_grid);
    add_empty_type(types, source.map);

    JsonWriter json;
    json.open_object();
    json.key("tile_size").integer(source.map.geometry.tile_height);
    print_rows(json.key("rows"), source.tiles);
    json.key("tile_types").open_object();
    for (const auto& [id, type] : types) print_row_type(json, id, type, source, folder);
    json.close();
    print_members(json, source.map.properties, {"tile_size", "rows", "tile_types"}, folder, source.losses);
    json.close();
    return json.finish();
}

std::string write_layers_json(GridSource& source, const Path& folder) {
    source.lose_objects();
    std::map<std::uint32_t, TileType> types = tile_types(source, source.map.from_grid);
    add_empty_type(types, source.map);
    Properties properties = source.map.properties;
    std::erase_if(properties, [](const Property& property) { return property.name == "tilec.edges"; });

    JsonWriter json;
    json.open_object();
    json.key("width").integer(source.area.width);
    json.key("height").integer(source.area.height);
    json.key("tile_size").integer(source.map.geometry.tile_height);
    print_layers(json, source);
    json.key("tile_properties").open_object();
    for (const auto& [id, type] : types) print_tile_properties(json, id, type, source, folder);
    json.close();
    print_members(json, properties, {"width", "height", "tile_size", "layers", "tile_properties"}, folder,
                  source.losses);
    json.close();
    return json.finish();
}

std::string write_agk(GridSource& source, const Path& folder) {
    source.lose_other_layers();
    source.lose_objects();
    source.lose_map_properties();
    source.lose_tile_properties();
    const std::map<std::uint32_t, TileType> types = tile_types(source, false);
    const MapTileset* entry = agk_tileset(source);

    std::vector<std::uint32_t> ids;
    for (const Gid gid : source.tiles.cells) {
        const TileRef tile = source.map.tile(gid);
        const bool is_held = tile && tile.owner == entry;
        if (!gid.empty() && !is_held) source.losses.add("tiles of a second tileset", source.place(ids.size()));
        ids.push_back(is_held ? tile.id + 1 : 0);
    }
    const std::uint32_t highest = ids.empty() ? 0 : std::ranges::max(ids);

    std::vector<bool> blocks;
    for (const auto& [number, type] : types) {
        if (type.is_marker || (type.kind && !type.is_solid()))
            source.losses.add("roles other than solid", quote(type.kind ? name_of(*type.kind) : type.tile.class_name));
        const TileRef tile = source.map.tile(Gid{number});
        if (!type.is_solid() || !tile || tile.owner != entry) continue;
        const std::uint32_t count = std::max({highest, entry->tileset->id_range(), tile.id + 1});
        limits::require(count, limits::tiles, "the number of tiles", source.map.at(entry->line));
        blocks.resize(count);
        blocks[tile.id] = true;
    }

    std::string text = fmt::format("{},{},{},{}", source.area.width, source.area.height,
                                   source.map.geometry.tile_height, agk_image(source, entry, folder));
    for (const bool flag : blocks) text += flag ? ",1" : ",0";
    const std::size_t digits = std::to_string(highest).size();
    for (std::size_t i = 0; i < ids.size(); ++i)
        text +=
            fmt::format("{}{:{}}", i % static_cast<std::size_t>(source.area.width) == 0 ? '\n' : ',', ids[i], digits);
    return text + '\n';
}

}  // namespace tilec
