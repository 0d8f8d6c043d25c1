#pragma once

#include "level/markers.hpp"
#include "script/sandbox.hpp"

#include <unordered_map>

namespace tilec {

// A map as its script sees it. schemas/tilec.lua lists the fields.
class MapTables {
public:
    // An object, or a tile on one layer.
    struct Thing {
        Subject subject;
        Rect bounds;
        std::uint32_t tile_number = 0;  // Unless it is an object.
    };

    // What one of the tables stands for. The map itself has no layer.
    struct Part {
        const PlacedLayer* layer = nullptr;
        const Object* object = nullptr;
    };

    // Paths in the map's table start from `folder`.
    MapTables(const Map& map, const Path& folder)
        : map_{map}, folder_{folder}, layers_{flatten(map.layers)}, objects_{layers_} {}

    void build(lua_State* lua);

    // Layer by layer, in the order of the file.
    std::span<const Thing> things() const { return things_; }
    void push_thing(lua_State* lua, const Thing& thing) const;
    void push_map(lua_State* lua) const;
    // Nothing if the value is none of these tables.
    std::optional<Part> part_at(lua_State* lua, int index) const;

private:
    // Their addresses are keys in Lua's registry.
    struct TileKeys {
        char thing = 0, cells = 0;
    };

    void keep(lua_State* lua, const void* key, Part part);
    void push_properties(lua_State* lua, const Properties& properties, bool is_list = false) const;
    void push_new_thing(lua_State* lua, const Subject& subject, Gid gid, const Rect& bounds) const;
    void push_new_object(lua_State* lua, const PlacedLayer& layer, const Object& object);
    void push_new_layer(lua_State* lua, const PlacedLayer& layer, int all_objects);
    bool push_cell(lua_State* lua, const PlacedLayer& layer, Cell cell, Gid gid) const;
    void drop_self(lua_State* lua) const;
    bool is_layer_meant(lua_State* lua, int index, const PlacedLayer& layer) const;

    int find_object(lua_State* lua);
    int tile_at(lua_State* lua);
    int tiles(lua_State* lua);
    int next_tile(lua_State* lua);

    const Map& map_;
    const Path& folder_;
    std::vector<PlacedLayer> layers_;
    ObjectIndex objects_;
    std::vector<Thing> things_;
    std::map<std::pair<const PlacedLayer*, std::uint32_t>, TileKeys> tile_keys_;
    std::unordered_map<const void*, Part> parts_;  // By the address of the table.
};

}  // namespace tilec
