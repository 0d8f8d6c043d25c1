#include "script/map_tables.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "map/placement.hpp"
#include "map/tile_table.hpp"

#include <cmath>

namespace tilec {
namespace {

// How far a loop over map.tiles has come.
struct TileCursor {
    std::size_t layer = 0, chunk = 0, cell = 0;
};

// A whole number becomes an integer, so that it is written as 32 and not as 32.0.
void push_number(lua_State* lua, double number) {
    if (number == std::trunc(number) && std::abs(number) < 0x1p53)
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    else lua_pushnumber(lua, number);
}

// Sets a field of the table on top.
template <class Value>
void set_field(lua_State* lua, const char* name, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) lua_pushboolean(lua, value);
    else if constexpr (std::is_arithmetic_v<Value>) push_number(lua, static_cast<double>(value));
    else push_text(lua, value);
    lua_setfield(lua, -2, name);
}

void append_to(lua_State* lua, int list) {
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
}

void set_bounds(lua_State* lua, const Rect& bounds) {
    set_field(lua, "x", bounds.x);
    set_field(lua, "y", bounds.y);
    set_field(lua, "width", bounds.width);
    set_field(lua, "height", bounds.height);
}

void set_placement(lua_State* lua, Cell cell, Gid gid) {
    set_field(lua, "column", cell.x);
    set_field(lua, "row", cell.y);
    if (gid.has(Flip::x)) set_field(lua, "flipped_x", true);
    if (gid.has(Flip::y)) set_field(lua, "flipped_y", true);
    if (gid.has(Flip::diagonal)) set_field(lua, "flipped_diagonally", true);
}

// Each is both {x, y} and {x = x, y = y}.
void push_points(lua_State* lua, std::span<const Point> points, Point offset) {
    lua_createtable(lua, static_cast<int>(points.size()), 0);
    for (const Point point : points) {
        lua_createtable(lua, 2, 2);
        for (const auto& [name, value] : {std::pair{"x", point.x + offset.x}, {"y", point.y + offset.y}}) {
            set_field(lua, name, value);
            push_number(lua, value);
            append_to(lua, -2);
        }
        append_to(lua, -2);
    }
}

}  // namespace

// The registry holds the table on top under `key`, so that it outlives whatever the script does to the map.
void MapTables::keep(lua_State* lua, const void* key, Part part) {
    parts_[lua_topointer(lua, -1)] = part;
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

void MapTables::push_properties(lua_State* lua, const Properties& properties, bool is_list) const {
    luaL_checkstack(lua, 4, nullptr);
    lua_newtable(lua);
    for (const Property& property : properties) {
        if (is_list) lua_pushinteger(lua, &property - properties.data() + 1);
        else push_text(lua, property.name);
        const auto push = [&]<class Value>(const Value& value) {
            if constexpr (std::is_same_v<Value, Properties>)
                push_properties(lua, value, property.type == PropertyType::list);
            else if constexpr (std::is_same_v<Value, FileRef>)
                push_text(lua, value.relative_to(to_path(map_.file).parent_path()));
            else if constexpr (std::is_same_v<Value, bool>) lua_pushboolean(lua, value);
            else if constexpr (std::is_same_v<Value, std::int64_t>) lua_pushinteger(lua, value);
            else if constexpr (std::is_same_v<Value, double>) push_number(lua, value);
            else push_text(lua, value);
        };
        std::visit(push, property.value);
        lua_rawset(lua, -3);
    }
}

void MapTables::push_new_thing(lua_State* lua, const Subject& subject, Gid gid, const Rect& bounds) const {
    lua_createtable(lua, 0, 16);
    set_field(lua, "name", subject.name);
    set_field(lua, "class", subject.class_name);
    set_field(lua, "layer", subject.layer->layer->name);
    set_bounds(lua, bounds);
    if (!gid.empty()) set_field(lua, "gid", gid.number());
    if (subject.tile) {
        set_field(lua, "tileset", subject.tile.tileset().name);
        set_field(lua, "tile", subject.tile.id);
    }
    push_properties(lua, *subject.properties);
    lua_setfield(lua, -2, "properties");
}

void MapTables::push_new_object(lua_State* lua, const PlacedLayer& layer, const Object& object) {
    const Marker marker = marker_of(map_, layer, object);
    const Thing& thing = things_.emplace_back(Thing{Subject::of_object(map_, layer, object), marker.bounds});
    push_new_thing(lua, thing.subject, object.gid, thing.bounds);
    set_field(lua, "id", object.id);
    set_field(lua, "shape", name_of(object.shape));
    set_field(lua, "rotation", object.rotation);
    set_field(lua, "visible", object.visible);
    set_placement(lua, marker.cell, object.gid);
    if (object.shape == Shape::polygon || object.shape == Shape::polyline) {
        push_points(lua, outline_of(map_, object), layer.appearance.offset);
        lua_setfield(lua, -2, "points");
    }
    keep(lua, &object, {&layer, &object});
}

// Also appends its objects to the list at `all_objects`.
void MapTables::push_new_layer(lua_State* lua, const PlacedLayer& layer, int all_objects) {
    const Rect cell = map_.geometry.bounds({0, 0, 1, 1});
    for (const std::uint32_t number : tiles_in(layer.layer->tiles)) {
        const Thing& thing = things_.emplace_back(
            Thing{Subject::of_tile(map_, layer, Gid{number}), {0, 0, cell.width, cell.height}, number});
        push_new_thing(lua, thing.subject, Gid{number}, thing.bounds);
        const TileKeys& keys = tile_keys_[{&layer, number}];
        keep(lua, &keys.thing, {&layer});
        // The cells that have the tile take its fields through this metatable.
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, -2);
        lua_setfield(lua, -2, "__index");
        keep(lua, &keys.cells, {&layer});
        lua_pop(lua, 2);
    }
    lua_newtable(lua);
    set_field(lua, "name", layer.layer->name);
    set_field(lua, "path", layer.path());
    set_field(lua, "class", layer.layer->class_name);
    set_field(lua, "kind", name_of(layer.layer->kind));
    set_field(lua, "visible", layer.appearance.visible);
    push_properties(lua, layer.layer->properties);
    lua_setfield(lua, -2, "properties");
    lua_newtable(lua);
    for (const Object& object : layer.layer->objects) {
        push_new_object(lua, layer, object);
        lua_pushvalue(lua, -1);
        append_to(lua, all_objects);
        append_to(lua, -2);
    }
    lua_setfield(lua, -2, "objects");
    keep(lua, &layer, {&layer});
}

void MapTables::build(lua_State* lua) {
    const Path file = to_path(map_.file);
    const CellRect area = map_.area();
    lua_newtable(lua);
    const int table = lua_gettop(lua);
    set_field(lua, "name", to_text(file.stem()));
    set_field(lua, "path", relative_text(file, folder_));
    set_field(lua, "class", map_.class_name);
    set_field(lua, "orientation", name_of(map_.geometry.orientation));
    set_field(lua, "column", area.x);
    set_field(lua, "row", area.y);
    set_field(lua, "width", area.width);
    set_field(lua, "height", area.height);
    set_field(lua, "tile_width", map_.geometry.tile_width);
    set_field(lua, "tile_height", map_.geometry.tile_height);
    push_properties(lua, map_.properties);
    lua_setfield(lua, table, "properties");
    push_method<&MapTables::find_object>(lua, this);
    lua_setfield(lua, table, "object");
    push_method<&MapTables::tile_at>(lua, this);
    lua_setfield(lua, table, "tile_at");
    push_method<&MapTables::tiles>(lua, this);
    lua_setfield(lua, table, "tiles");
    lua_newtable(lua);
    lua_newtable(lua);
    for (const PlacedLayer& layer : layers_) {
        push_new_layer(lua, layer, table + 1);
        append_to(lua, table + 2);
    }
    lua_setfield(lua, table, "layers");
    lua_setfield(lua, table, "objects");
    keep(lua, &map_, {});
    lua_pop(lua, 1);
}

void MapTables::push_map(lua_State* lua) const {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &map_);
}

void MapTables::push_thing(lua_State* lua, const Thing& thing) const {
    if (thing.subject.object) lua_rawgetp(lua, LUA_REGISTRYINDEX, thing.subject.object);
    else lua_rawgetp(lua, LUA_REGISTRYINDEX, &tile_keys_.at({thing.subject.layer, thing.tile_number}).thing);
}

std::optional<MapTables::Part> MapTables::part_at(lua_State* lua, int index) const {
    if (!lua_istable(lua, index)) return std::nullopt;
    auto found = parts_.find(lua_topointer(lua, index));
    if (found == parts_.end() && lua_getmetatable(lua, index) != 0) {
        found = parts_.find(lua_topointer(lua, -1));
        lua_pop(lua, 1);
    }
    return found == parts_.end() ? std::nullopt : std::optional{found->second};
}

// Pushes the tile as it stands in one cell, unless the cell is empty.
bool MapTables::push_cell(lua_State* lua, const PlacedLayer& layer, Cell cell, Gid gid) const {
    if (gid.empty()) return false;
    Sandbox::of(lua).spend(lua, 8);
    lua_createtable(lua, 0, 8);
    set_bounds(lua, map_.geometry.bounds({cell.x, cell.y, 1, 1}).moved(layer.appearance.offset));
    set_placement(lua, cell, gid);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &tile_keys_.at({&layer, gid.number()}).cells);
    lua_setmetatable(lua, -2);
    return true;
}

// So that map:tiles() is the same as map.tiles().
void MapTables::drop_self(lua_State* lua) const {
    if (const std::optional<Part> part = part_at(lua, 1); part && !part->layer) lua_remove(lua, 1);
}

// The argument is a layer, its name or its path. Nil means every layer.
bool MapTables::is_layer_meant(lua_State* lua, int index, const PlacedLayer& layer) const {
    if (lua_isnoneornil(lua, index)) return true;
    if (const std::optional<Part> part = part_at(lua, index)) return part->layer == &layer;
    const std::string_view name = text_at(lua, index);
    return equal_ignoring_case(name, layer.layer->name) ||
           (!layer.groups.empty() && equal_ignoring_case(name, layer.path()));
}

int MapTables::find_object(lua_State* lua) {
    drop_self(lua);
    const auto entry = lua_isnoneornil(lua, 1)           ? ObjectIndex::Entry{}
                       : lua_type(lua, 1) == LUA_TNUMBER ? objects_.with_id(luaL_checkinteger(lua, 1))
                                                         : objects_.find(std::string{text_at(lua, 1)}, nullptr);
    if (entry) lua_rawgetp(lua, LUA_REGISTRYINDEX, entry.object);
    else lua_pushnil(lua);
    return 1;
}

int MapTables::tile_at(lua_State* lua) {
    drop_self(lua);
    const auto index = [&](int argument) {
        return static_cast<int>(
            std::clamp<lua_Integer>(luaL_checkinteger(lua, argument), -4 * limits::cell_index, 4 * limits::cell_index));
    };
    const Cell cell{index(1), index(2)};
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
        if (!is_layer_meant(lua, 3, *layer)) continue;
        Sandbox::of(lua).spend(lua, std::ssize(layer->layer->tiles.chunks) / 32);
        if (push_cell(lua, *layer, cell, layer->layer->tiles.at(cell))) return 1;
    }
    lua_pushnil(lua);
    return 1;
}

int MapTables::tiles(lua_State* lua) {
    drop_self(lua);
    lua_settop(lua, 1);
    if (!lua_isnil(lua, 1) && !part_at(lua, 1)) luaL_checktype(lua, 1, LUA_TSTRING);
    new (lua_newuserdatauv(lua, sizeof(TileCursor), 0)) TileCursor{};
    push_method<&MapTables::next_tile>(lua, this, 2);
    return 1;
}

int MapTables::next_tile(lua_State* lua) {
    auto& [layer, chunk, cell] = *static_cast<TileCursor*>(lua_touserdata(lua, lua_upvalueindex(2)));
    for (; layer < layers_.size(); ++layer, chunk = 0) {
        if (!is_layer_meant(lua, lua_upvalueindex(1), layers_[layer])) continue;
        for (const auto& chunks = layers_[layer].layer->tiles.chunks; chunk < chunks.size(); ++chunk, cell = 0) {
            const auto& [area, gids] = chunks[chunk];
            if (cell == 0) Sandbox::of(lua).spend(lua, std::ssize(gids) / 32);
            while (cell < gids.size()) {
                const auto index = static_cast<int>(cell++);
                if (push_cell(lua, layers_[layer], {area.x + index % area.width, area.y + index / area.width},
                              gids[index]))
                    return 1;
            }
        }
    }
    return 0;
}

}  // namespace tilec
