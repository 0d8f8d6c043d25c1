#include "script/script.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "rules/findings_log.hpp"
#include "script/descriptions.hpp"
#include "script/libraries.hpp"
#include "script/repeatable.hpp"
#include "script/script_files.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

bool is_well_formed_code(std::string_view code) {
    constexpr std::size_t longest = 64;
    const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
    return !code.empty() && code.size() <= longest && is_letter(code[0]) && std::ranges::all_of(code, [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_';
    });
}

// Whether the code has the string "door" other than to compare something with it. Doors need a look at every map of the
// project, which a script without them should not cost.
bool names_door_role(std::string_view code) {
    for (const std::string_view literal : {R"("door")", "'door'"}) {
        for (std::size_t at = 0; (at = code.find(literal, at)) != std::string_view::npos; ++at) {
            const std::string_view before = trim(code.substr(0, at));
            if (!before.ends_with("==") && !before.ends_with("~=")) return true;
        }
    }
    return false;
}

class ScriptRun {
public:
    ScriptRun(const Disk& disk, const Path& folder, const Map& map, ScriptResult& result)
        : map_{map}, result_{result}, tables_{map, folder}, files_{disk, folder, result.inputs} {}

    void run(const Path& script) {
        try {
            sandbox_.run([&](lua_State* lua) {
                prepare(lua);
                files_.compile(lua, script);
                lua_call(lua, 0, 0);
                describe_all(lua);
                check(lua);
            });
        } catch (Failure& failure) {
            failure.locate({to_text(script), 1});
            if (const std::string task = task_text(); !task.empty()) failure.finding.remedy += '\n' + task;
            result_.failure = failure;
        }
    }

private:
    void prepare(lua_State* lua) {
        open_libraries(lua);
        files_.open_library(lua);
        push_method<&ScriptRun::report>(lua, this);
        lua_setglobal(lua, "report");
        push_method<&ScriptRun::print>(lua, this);
        lua_setglobal(lua, "print");
        tables_.build(lua);
        std::int64_t cells = 0;
        for_each_layer(map_.layers, [&](const Layer& layer) {
            for (const Chunk<Gid>& chunk : layer.tiles.chunks) cells += std::ssize(chunk.cells);
        });
        const std::int64_t things = std::ssize(tables_.things());
        sandbox_.limit(limits::script_steps + things * limits::script_steps_per_thing +
                           cells * limits::script_steps_per_cell,
                       limits::script_bytes + things * limits::script_bytes_per_thing);
    }

    // Returns false, and pushes nothing, if the script does not define it.
    bool push_function(lua_State* lua, const char* name) {
        lua_pushglobaltable(lua);
        lua_pushstring(lua, name);
        const int type = lua_rawget(lua, -2);
        lua_remove(lua, -2);
        if (type == LUA_TFUNCTION) return true;
        if (type != LUA_TNIL)
            sandbox_.stop(lua, fmt::format("`{}` is a {}, but must be a function", name, lua_typename(lua, type)),
                          "Give that variable another name, or make it local.");
        lua_pop(lua, 1);
        return false;
    }

    void describe_all(lua_State* lua) {
        if (!push_function(lua, "describe")) return;
        has_function_ = true;
        for (const MapTables::Thing& thing : tables_.things()) {
            thing_ = &thing;
            lua_pushvalue(lua, -1);
            tables_.push_thing(lua, thing);
            tables_.push_map(lua);
            lua_call(lua, 2, 2);
            if (lua_istable(lua, -1))
                sandbox_.stop(lua, "describe returned more than one value",
                              "Put them in a list: return {first, second}.");
            lua_pop(lua, 1);
            std::vector<Description> descriptions = read_descriptions(lua, tables_, thing);
            lua_pop(lua, 1);
            for (const Description& each : descriptions) result_.may_give_doors = result_.may_give_doors || each.door;
            if (!descriptions.empty())
                result_.descriptions[{thing.subject.layer->layer, thing.subject.object, thing.tile_number}] =
                    std::move(descriptions);
        }
        thing_ = nullptr;
        result_.may_give_doors = result_.may_give_doors || names_door_role(result_.inputs.code);
    }

    void check(lua_State* lua) {
        if (push_function(lua, "check")) {
            is_checking_ = true;
            tables_.push_map(lua);
            lua_call(lua, 1, 0);
        } else if (!has_function_) {
            for (const char* line : {"local function describe(", "local function check("})
                if (result_.inputs.code.find(line) != std::string::npos)
                    sandbox_.stop(lua, "the script's `describe` or `check` is local, so tilec cannot call it",
                                  "Remove the word `local` before it.");
        }
    }

    std::string task_text() const {
        const std::string file = display_path(to_path(map_.file));
        if (is_checking_) return fmt::format("It was checking {}.", file);
        if (!thing_) return {};
        const Subject& subject = thing_->subject;
        return fmt::format(
            "It was describing {} at {}:{}.",
            subject.object ? describe(*subject.object)
                           : fmt::format("gid {} of layer {}", thing_->tile_number, quote(subject.layer->layer->name)),
            file, source_of(subject).line);
    }

    // The fields `column` and `row` of the table at 1.
    static std::optional<std::array<int, 2>> cell_of_table(lua_State* lua) {
        std::array<int, 2> cell{};
        for (std::size_t i = 0; i < cell.size(); ++i) {
            lua_getfield(lua, 1, i == 0 ? "column" : "row");
            int is_integer = 0;
            const lua_Integer value = lua_tointegerx(lua, -1, &is_integer);
            lua_pop(lua, 1);
            if (is_integer == 0 || value < -limits::pixels || value > limits::pixels) return std::nullopt;
            cell[i] = static_cast<int>(value);
        }
        return cell;
    }

    // report(where, grade, code, message, remedy)
    int report(lua_State* lua) {
        const std::optional<MapTables::Part> part = lua_isnil(lua, 1) ? MapTables::Part{} : tables_.part_at(lua, 1);
        const auto cell = lua_istable(lua, 1) && (!part || part->layer) ? cell_of_table(lua) : std::nullopt;
        luaL_argexpected(lua, part || cell, 1, "an object, a tile, a layer, the map or {column = C, row = R}");
        const std::optional<Severity> severity = from_name<Severity>(text_at(lua, 2));
        luaL_argcheck(lua, severity.has_value(), 2, R"(the grade must be "error", "warning", "note" or "off")");
        const std::string_view code = text_at(lua, 3), message = text_at(lua, 4);
        luaL_argcheck(lua, is_well_formed_code(code), 3,
                      R"(a code is a letter and up to 63 letters, digits, - and _, such as "chest-empty")");
        luaL_argcheck(lua, !find_rule(code), 3, "tilec has a rule with this code; choose another");
        const Location rule = sandbox_.place();
        const std::string remedy = lua_isnoneornil(lua, 5) ? fmt::format("This is the project's own rule, at {}:{}.",
                                                                         display_path(to_path(rule.file)), rule.line)
                                                           : std::string{text_at(lua, 5)};
        sandbox_.reserve(lua, 2 * sizeof(ScriptResult::Report) + map_.file.size() + message.size() + remedy.size());

        MapPart source{map_.line};
        if (part && part->layer)
            source = {part->object ? part->object->line : part->layer->layer->line, part->layer->layer, part->object};
        result_.reports.push_back(
            {{Code::script_rule, map_.at(source.line), std::string{message}, remedy, cell, severity, std::string{code}},
             source});
        return 0;
    }

    int print(lua_State* lua) {
        constexpr std::size_t most_lines = 1000, longest = 1000;
        std::vector<std::string>& printed = result_.printed;
        if (printed.size() == most_lines) printed.emplace_back("the script printed more, which is not shown");
        if (printed.size() > most_lines) return 0;
        const Location place = sandbox_.place();
        std::string line = fmt::format("{}:{}:", display_path(to_path(place.file)), place.line);
        for (int i = 1; i <= lua_gettop(lua) && line.size() < longest; ++i, lua_pop(lua, 1))
            line += ' ' + std::string{push_as_text(lua, i).substr(0, longest)};
        printed.push_back(std::move(line));
        return 0;
    }

    const Map& map_;
    ScriptResult& result_;
    MapTables tables_;
    ScriptFiles files_;
    Sandbox sandbox_;
    const MapTables::Thing* thing_ = nullptr;  // The one that is being described.
    bool has_function_ = false, is_checking_ = false;
};

}  // namespace

std::vector<Description> ScriptResult::describe(const Subject& subject) const {
    if (failure) throw Failure{*failure};
    const std::uint32_t number = !subject.object && subject.tile ? subject.tile.owner->first_gid + subject.tile.id : 0;
    const auto found = descriptions.find({subject.layer->layer, subject.object, number});
    return found == descriptions.end() ? std::vector<Description>{} : found->second;
}

// A script can put its codes together from parts, so one that it does not spell out may still be its own.
bool ScriptResult::may_report(std::string_view code) const {
    const auto is_alike = [&](std::string_view word) { return edit_distance(code, word) <= 2; };
    const bool is_like_ours = std::ranges::any_of(spellings("ignore", "mode", "edges", nearest_rule(code)), is_alike);
    return !is_like_ours || to_lower(inputs.code).find(to_lower(code)) != std::string::npos;
}

ScriptResult run_script(const Disk& disk, const Path& script, const Path& folder, const Map& map) {
    ScriptResult result;
    ScriptRun{disk, folder, map, result}.run(script);
    return result;
}

}  // namespace tilec
