#include "script/repeatable.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

namespace tilec {
namespace {

// The kind of a key, and then its value. A real cannot tell large integers apart, so those are given twice.
using KeyRank = std::tuple<int, lua_Number, lua_Integer, std::string_view>;

KeyRank rank_of_key(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: return {0, lua_tonumber(lua, index), lua_tointeger(lua, index), {}};
    case LUA_TSTRING: return {1, 0, 0, text_at(lua, index)};
    case LUA_TBOOLEAN: return {2, 0, lua_toboolean(lua, index), {}};
    case LUA_TTABLE: return {3, 0, static_cast<lua_Integer>(Sandbox::number_of_table(lua, index)), {}};
    default:
        Sandbox::of(lua).stop(
            lua, "a table with a function or coroutine as a key has no order that is the same in every run",
            "Use names as its keys, or keep a list beside it.");
    }
}

// Puts the first key of the table at 1 in place of the nil at 2.
void find_first_key(lua_State* lua) {
    std::optional<KeyRank> first;
    std::int64_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
        lua_pop(lua, 1);
        const KeyRank rank = rank_of_key(lua, -1);
        if (first && *first < rank) continue;
        first = rank;
        lua_copy(lua, -1, 2);
    }
    Sandbox::of(lua).spend(lua, count / 2);
}

// Pushes a table that leads from each key of the table at 1 to the next, and from the last to itself. The key at 2 is
// among them even if it has just been removed.
void push_successors(lua_State* lua) {
    lua_newtable(lua);
    const int keys = lua_gettop(lua);
    std::vector<std::pair<KeyRank, lua_Integer>> order;
    const auto add = [&](int index) {
        order.emplace_back(rank_of_key(lua, index), std::ssize(order) + 1);
        lua_pushvalue(lua, index);
        lua_rawseti(lua, keys, std::ssize(order));
    };
    add(2);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1))
        if (lua_rawequal(lua, -2, 2) == 0) add(-2);
    Sandbox::of(lua).spend(lua, 2 * std::ssize(order));
    std::ranges::sort(order);

    lua_createtable(lua, 0, static_cast<int>(order.size()));
    for (std::size_t i = 0; i < order.size(); ++i) {
        lua_rawgeti(lua, keys, order[i].second);
        if (i + 1 < order.size()) lua_rawgeti(lua, keys, order[i + 1].second);
        else lua_pushvalue(lua, -2);
        lua_rawset(lua, -3);
    }
    lua_remove(lua, keys);
}

// Pushes the table that holds the successors for each table that is being gone through. It does not keep those alive.
void push_successor_cache(lua_State* lua) {
    if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "tilec.successors") != 0) return;
    lua_newtable(lua);
    push_text(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

// Pushes table[key], without metamethods, and returns whether it is there.
bool push_raw(lua_State* lua, int table, int key) {
    lua_pushvalue(lua, key);
    return lua_rawget(lua, table) != LUA_TNIL;
}

}  // namespace

int ordered_next(lua_State* lua) {
    constexpr int table = 1, key = 2, cache = 3, successors = 4;
    luaL_checktype(lua, table, LUA_TTABLE);
    lua_settop(lua, key);
    push_successor_cache(lua);
    const auto remember = [&] {
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, successors);
        lua_rawset(lua, cache);
    };
    if (lua_isnil(lua, key)) {
        lua_pushnil(lua);
        remember();  // Keys may have been added since the last time.
        find_first_key(lua);
    } else {
        if (!push_raw(lua, cache, table) || !push_raw(lua, successors, key)) {
            lua_settop(lua, cache);
            push_successors(lua);
            remember();
        }
        do {
            lua_settop(lua, successors);
            push_raw(lua, successors, key);
            if (lua_rawequal(lua, -1, successors) != 0) lua_pushnil(lua);
            lua_replace(lua, key);
        } while (!lua_isnil(lua, key) && !push_raw(lua, table, key));
    }
    lua_settop(lua, key);
    if (lua_isnil(lua, key)) return 1;
    push_raw(lua, table, key);
    return 2;
}

int stable_table_sort(lua_State* lua) {
    constexpr int list = 1, comparison = 2, items = 3;
    luaL_checktype(lua, list, LUA_TTABLE);
    if (!lua_isnoneornil(lua, comparison)) luaL_checktype(lua, comparison, LUA_TFUNCTION);
    lua_settop(lua, comparison);
    Sandbox& sandbox = Sandbox::of(lua);
    const lua_Integer count = std::max<lua_Integer>(luaL_len(lua, list), 0);
    sandbox.spend(lua, count);
    lua_createtable(lua, static_cast<int>(count), 0);
    std::vector<int> order(static_cast<std::size_t>(count)), merged(order.size());
    std::iota(order.begin(), order.end(), 1);
    for (const int index : order) {
        lua_geti(lua, list, index);
        lua_rawseti(lua, items, index);
    }
    const auto is_less = [&](int a, int b) {
        sandbox.spend(lua, 1);
        lua_settop(lua, items);
        lua_pushvalue(lua, comparison);
        lua_rawgeti(lua, items, a);
        lua_rawgeti(lua, items, b);
        if (lua_isnil(lua, comparison)) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    };
    // Plain merges, since std::stable_sort may leave its range if the comparison contradicts itself.
    for (lua_Integer width = 1; width < count; width *= 2, order.swap(merged)) {
        const auto at = [&](lua_Integer index) { return order.begin() + std::min(index, count); };
        for (lua_Integer i = 0; i < count; i += 2 * width)
            std::merge(at(i), at(i + width), at(i + width), at(i + 2 * width), merged.begin() + i, is_less);
    }
    lua_Integer place = 0;
    for (const int index : order) {
        lua_rawgeti(lua, items, index);
        lua_seti(lua, list, ++place);
    }
    return 0;
}

std::string_view push_as_text(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TFUNCTION || type == LUA_TTHREAD) {
        lua_pushstring(lua, lua_typename(lua, type));
    } else if (type != LUA_TTABLE) {
        luaL_tolstring(lua, index, nullptr);
    } else if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        lua_pushfstring(lua, "table: %I", static_cast<lua_Integer>(Sandbox::number_of_table(lua, index)));
    } else {
        lua_pop(lua, 1);
        luaL_tolstring(lua, index, nullptr);
    }
    return text_at(lua, -1);
}

}  // namespace tilec
