#include "script/libraries.hpp"

#include "script/pattern_work.hpp"
#include "script/repeatable.hpp"

#include <algorithm>
#include <array>

namespace tilec {
namespace {

// Each replacement has Lua's own function as its upvalue. That runs in the same frame, so its errors keep their line.
int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// Lua's C++ build throws an exception for each error and each yield, which takes as long as many lines.
template <lua_CFunction Function>
int with_cost_of_exception(lua_State* lua) {
    Sandbox::of(lua).spend(lua, 100);
    return Function(lua);
}

int guarded_pairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_original(lua);
    lua_pushcfunction(lua, ordered_next);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int guarded_tostring(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_as_text(lua, 1);
    return 1;
}

int guarded_format(lua_State* lua) {
    const std::string_view format = text_at(lua, 1);
    for (std::size_t at = 0; (at = format.find('%', at)) != std::string_view::npos; ++at) {
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        luaL_argcheck(lua, format[at] != 'p', 1, "%p is not available, since addresses differ from run to run");
    }
    for (int i = 2; i <= lua_gettop(lua); ++i) {
        if (!lua_istable(lua, i) && !lua_isfunction(lua, i) && !lua_isthread(lua, i)) continue;
        push_as_text(lua, i);
        lua_replace(lua, i);
    }
    return call_original(lua);
}

// Lua counts no steps in a finalizer, and a weak table shows when garbage is collected.
int guarded_setmetatable(lua_State* lua) {
    for (const char* field : {"__gc", "__mode"}) {
        if (!lua_istable(lua, 2)) break;
        lua_pushstring(lua, field);
        if (lua_rawget(lua, 2) != LUA_TNIL) return luaL_error(lua, "%s is not available in a project's script", field);
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

int guarded_load(lua_State* lua) {
    constexpr int mode = 3;
    lua_settop(lua, std::max(lua_gettop(lua), mode));
    push_text(lua, "t");
    lua_replace(lua, mode);
    Sandbox::of(lua).expect_other_code();
    return call_original(lua);
}

// When the sandbox stops a script, Lua leaves its hook off until a protected call has caught the error. So no code of
// the script may run before that: neither the handler of an xpcall, nor a __close in a coroutine that is ending.
int handle_unless_stopped(lua_State* lua) {
    if (Sandbox::of(lua).is_stopped()) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

int finish_coroutine(lua_State* lua, int status, lua_KContext) {
    return status == LUA_OK || status == LUA_YIELD ? lua_gettop(lua) : lua_error(lua);
}

int run_coroutine_protected(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return finish_coroutine(lua, lua_pcallk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, 0, finish_coroutine), 0);
}

template <int Argument, lua_CFunction Wrapper>
int with_wrapped_function(lua_State* lua) {
    luaL_checktype(lua, Argument, LUA_TFUNCTION);
    lua_pushvalue(lua, Argument);
    lua_pushcclosure(lua, Wrapper, 1);
    lua_replace(lua, Argument);
    return call_original(lua);
}

// The limit on memory does not end the repeating of nothing.
int guarded_rep(lua_State* lua) {
    if (!text_at(lua, 1).empty() || (!lua_isnoneornil(lua, 3) && !text_at(lua, 3).empty())) return call_original(lua);
    lua_settop(lua, 1);
    return 1;
}

int guarded_move(lua_State* lua) {
    const auto first = static_cast<double>(luaL_checkinteger(lua, 2)),
               last = static_cast<double>(luaL_checkinteger(lua, 3));
    Sandbox::of(lua).spend(lua, static_cast<std::int64_t>((last - first) / 4));
    return call_original(lua);
}

// table.insert and table.remove shift as many items as the table claims to have, which only __len can overstate.
int guarded_shift(lua_State* lua) {
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1, "a table with __len is not supported here");
    return call_original(lua);
}

enum class Search : std::uint8_t { find, match, gmatch, gsub };

void count_plain_search(lua_State* lua, std::string_view text, std::string_view wanted) {
    for (std::size_t at = 0; !wanted.empty() && (at = text.find(wanted[0], at)) != std::string_view::npos; ++at) {
        if (text.substr(at).starts_with(wanted)) return;
        Sandbox::of(lua).spend(lua, std::ssize(wanted) / 256);
    }
}

template <Search Kind>
int guarded_search(lua_State* lua) {
    const std::string_view text = text_at(lua, 1), pattern = text_at(lua, 2);
    const lua_Integer size = std::ssize(text), given = Kind == Search::gsub ? 1 : luaL_optinteger(lua, 3, 1);
    const lua_Integer start = given < 0 ? std::max<lua_Integer>(size + given, 0) : std::max<lua_Integer>(given - 1, 0);
    const auto from = static_cast<std::size_t>(std::min(start, size));
    constexpr std::string_view special = "^$*+?.([%-";
    if (Kind == Search::find &&
        (lua_toboolean(lua, 4) != 0 || pattern.find_first_of(special) == std::string_view::npos)) {
        count_plain_search(lua, text.substr(from), pattern);
        return call_original(lua);
    }
    const bool is_anchored = Kind != Search::gmatch && pattern.starts_with('^');
    const lua_Integer most = Kind == Search::gsub     ? luaL_optinteger(lua, 4, size + 1)
                             : Kind == Search::gmatch ? size + 1
                                                      : 1;
    count_pattern_work(text, pattern.substr(is_anchored ? 1 : 0), from, is_anchored, most,
                       [&](std::int64_t steps) { Sandbox::of(lua).spend(lua, steps); });
    return call_original(lua);
}

struct Replacement {
    const char* library;
    const char* name;
    lua_CFunction function;  // Null removes it.
};

constexpr auto replacements = std::to_array<Replacement>({
    {LUA_GNAME, "collectgarbage", nullptr},
    {LUA_GNAME, "dofile", nullptr},
    {LUA_GNAME, "load", with_cost_of_exception<guarded_load>},
    {LUA_GNAME, "loadfile", nullptr},
    {LUA_GNAME, "next", ordered_next},
    {LUA_GNAME, "pairs", guarded_pairs},
    {LUA_GNAME, "pcall", with_cost_of_exception<call_original>},
    {LUA_GNAME, "print", nullptr},
    {LUA_GNAME, "setmetatable", guarded_setmetatable},
    {LUA_GNAME, "tostring", guarded_tostring},
    {LUA_GNAME, "warn", nullptr},
    {LUA_GNAME, "xpcall", with_cost_of_exception<with_wrapped_function<2, handle_unless_stopped>>},
    {LUA_COLIBNAME, "close", nullptr},  // In Lua 5.4.4, nested calls overflow the C stack.
    {LUA_COLIBNAME, "create", with_wrapped_function<1, run_coroutine_protected>},
    {LUA_COLIBNAME, "resume", with_cost_of_exception<call_original>},
    {LUA_COLIBNAME, "wrap", with_wrapped_function<1, run_coroutine_protected>},
    {LUA_COLIBNAME, "yield", with_cost_of_exception<call_original>},
    {LUA_MATHLIBNAME, "random", nullptr},
    {LUA_MATHLIBNAME, "randomseed", nullptr},
    {LUA_STRLIBNAME, "dump", nullptr},
    {LUA_STRLIBNAME, "find", guarded_search<Search::find>},
    {LUA_STRLIBNAME, "format", guarded_format},
    {LUA_STRLIBNAME, "gmatch", guarded_search<Search::gmatch>},
    {LUA_STRLIBNAME, "gsub", guarded_search<Search::gsub>},
    {LUA_STRLIBNAME, "match", guarded_search<Search::match>},
    {LUA_STRLIBNAME, "rep", guarded_rep},
    {LUA_TABLIBNAME, "insert", guarded_shift},
    {LUA_TABLIBNAME, "move", guarded_move},
    {LUA_TABLIBNAME, "remove", guarded_shift},
    {LUA_TABLIBNAME, "sort", stable_table_sort},
});

}  // namespace

void open_libraries(lua_State* lua) {
    constexpr auto libraries = std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                        {LUA_COLIBNAME, luaopen_coroutine},
                                                        {LUA_MATHLIBNAME, luaopen_math},
                                                        {LUA_STRLIBNAME, luaopen_string},
                                                        {LUA_TABLIBNAME, luaopen_table},
                                                        {LUA_UTF8LIBNAME, luaopen_utf8}});
    for (const auto& [name, open] : libraries) {
        luaL_requiref(lua, name, open, 1);
        lua_pop(lua, 1);
    }
    for (const auto& [library, name, function] : replacements) {
        lua_getglobal(lua, library);
        if (function) {
            lua_getfield(lua, -1, name);
            lua_pushcclosure(lua, function, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, name);
        lua_pop(lua, 1);
    }
}

}  // namespace tilec
