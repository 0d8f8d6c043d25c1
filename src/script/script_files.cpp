#include "script/script_files.hpp"

#include "base/text.hpp"
#include "read/source.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::int64_t steps_per_file = 2000;

// file:read(format). Its upvalues are the text, and how much of it has been read.
int read_open_file(lua_State* lua) {
    const lua_Integer done = lua_tointeger(lua, lua_upvalueindex(2));
    const std::string_view rest = text_at(lua, lua_upvalueindex(1)).substr(static_cast<std::size_t>(done));
    std::string_view format = lua_isnoneornil(lua, 2) ? "l" : text_at(lua, 2);
    if (format.starts_with('*')) format.remove_prefix(1);
    const bool wants_all = format.starts_with('a');
    luaL_argcheck(lua, wants_all || format.starts_with('l') || format.starts_with('L'), 2, R"(use "a", "l" or "L")");
    const std::size_t end = wants_all ? rest.size() : std::min(rest.find('\n'), rest.size());
    const std::string_view taken = rest.substr(0, end + 1);
    lua_pushinteger(lua, done + std::ssize(taken));
    lua_replace(lua, lua_upvalueindex(2));
    if (rest.empty() && !wants_all) lua_pushnil(lua);
    else push_text(lua, format.starts_with('l') ? rest.substr(0, end) : taken);
    return 1;
}

int next_line_of_file(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 0, 1);
    return 1;
}

// file:lines(). Its upvalue is the file's `read`.
int lines_of_file(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushcclosure(lua, next_line_of_file, 1);
    return 1;
}

int close_file(lua_State* lua) {
    lua_pushboolean(lua, 1);
    return 1;
}

void push_open_file(lua_State* lua, std::string_view text) {
    lua_newtable(lua);
    push_text(lua, text);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, read_open_file, 2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "read");
    lua_pushcclosure(lua, lines_of_file, 1);
    lua_setfield(lua, -2, "lines");
    for (const char* name : {"close", "__close"}) {
        lua_pushcfunction(lua, close_file);
        lua_setfield(lua, -2, name);
    }
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -2);
}

}  // namespace

// Nothing if there is no such file.
std::optional<Path> ScriptFiles::find(lua_State* lua, std::string_view name) {
    constexpr std::size_t longest_name = 4096;
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.spend(lua, steps_per_file);
    luaL_argcheck(lua, name.size() <= longest_name && name.find('\0') == std::string_view::npos, 1, "it is not a path");
    std::string written{name};
    std::ranges::replace(written, '\\', '/');
    const Path file = normal_path(folder_ / to_path(written));
    if (!is_in_folder(file, folder_) || !is_in_folder(disk_.real_path(file), disk_.real_path(folder_)))
        sandbox.stop(
            lua, fmt::format("the script may not read {}, which is outside the folder of the settings", quote(name)),
            "Move the file below that folder. A link that leads out of it does not count.");
    const bool exists = disk_.exists(file);
    (exists ? inputs_.files : inputs_.missing).insert(to_text(file));
    return exists ? std::optional{file} : std::nullopt;
}

// Without a byte order mark, and with \n at the end of each line.
std::string ScriptFiles::read(lua_State* lua, const Path& file) {
    std::optional<Finding> fault;
    std::string text;
    try {
        const Source source = Source::load(disk_, file);
        if (!trim(source.text()).empty()) source.require_text();
        source.refuse_conflict_markers();
        std::string_view bytes = source.bytes;
        if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
        for (std::size_t i = 0; i < bytes.size(); ++i)
            if (bytes[i] != '\r' || i + 1 == bytes.size() || bytes[i + 1] != '\n') text += bytes[i];
    } catch (const Failure& failure) {
        fault = failure.finding;
    }
    // The script's line says little about a fault in the file's content.
    if (fault && disk_.is_file(file)) Sandbox::of(lua).stop(lua, fault->message, fault->remedy, fault->where);
    if (fault) Sandbox::of(lua).stop(lua, fmt::format("{}: {}", display_path(file), fault->message), fault->remedy);
    Sandbox::of(lua).spend(lua, std::ssize(text) / 16);
    return text;
}

void ScriptFiles::compile(lua_State* lua, const Path& file) {
    inputs_.files.insert(to_text(file));
    std::string code = read(lua, file);
    if (code.starts_with("#!")) code.insert(0, "--");
    inputs_.code += code;
    Sandbox::of(lua).compile(lua, code, to_text(file), relative_text(file, folder_));
}

int ScriptFiles::open(lua_State* lua) {
    const std::string_view name = text_at(lua, 1), mode = luaL_optstring(lua, 2, "r");
    luaL_argcheck(lua, mode == "r" || mode == "rb", 2, "a project's script can only read");
    if (const std::optional<Path> file = find(lua, name)) {
        push_open_file(lua, read(lua, *file));
        return 1;
    }
    lua_pushnil(lua);
    push_text(lua, fmt::format("the file {} is not there", quote(name)));
    return 2;
}

int ScriptFiles::lines(lua_State* lua) {
    luaL_argcheck(lua, lua_gettop(lua) <= 1, 2, "io.lines takes only a path here");
    if (open(lua) != 1) return lua_error(lua);
    lua_getfield(lua, -1, "read");
    lua_pushcclosure(lua, next_line_of_file, 1);
    return 1;
}

int ScriptFiles::require(lua_State* lua) {
    constexpr int modules = 2;
    std::string name{text_at(lua, 1)};
    std::ranges::replace(name, '.', '/');
    name += ".lua";
    lua_settop(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "tilec.modules");
    if (lua_getfield(lua, modules, name.c_str()) != LUA_TNIL) return 1;
    const std::optional<Path> file = find(lua, name);
    if (!file) return luaL_error(lua, "there is no %s in the folder of the settings", name.c_str());
    compile(lua, *file);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, name.c_str());
    return 1;
}

void ScriptFiles::open_library(lua_State* lua) {
    lua_newtable(lua);
    push_method<&ScriptFiles::open>(lua, this);
    lua_setfield(lua, -2, "open");
    push_method<&ScriptFiles::lines>(lua, this);
    lua_setfield(lua, -2, "lines");
    lua_setglobal(lua, "io");
    push_method<&ScriptFiles::require>(lua, this);
    lua_setglobal(lua, "require");
}

}  // namespace tilec
