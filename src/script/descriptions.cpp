#include "script/descriptions.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "script/repeatable.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr double farthest = limits::pixels;
// Speeds and times are in the game's units, so their real limits are checked once they are converted.
constexpr double largest_amount = 1e9;

// Reads values from the top of Lua's stack.
class DescriptionReader {
public:
    DescriptionReader(lua_State* lua, const MapTables& tables, const MapTables::Thing& thing)
        : lua_{lua}, tables_{tables}, thing_{thing} {}

    std::vector<Description> read_all() {
        if (lua_toboolean(lua_, -1) == 0) return {};
        const bool is_list = lua_istable(lua_, -1) && (lua_rawlen(lua_, -1) > 0 || !has_any_key());
        return is_list ? list(&DescriptionReader::description) : std::vector{description()};
    }

private:
    [[noreturn]] void refuse(const std::string& fault, std::string remedy = "Fix what it returns here.") const {
        Sandbox::of(lua_).stop(lua_, "describe returned " + fault, std::move(remedy));
    }

    [[noreturn]] void expected(std::string_view what) const {
        const int type = lua_type(lua_, -1);
        const std::string is = type == LUA_TSTRING  ? quote(text_at(lua_, -1))
                               : type > LUA_TSTRING ? fmt::format("a {}", lua_typename(lua_, type))
                                                    : std::string{push_as_text(lua_, -1)};
        if (where_.empty()) refuse(fmt::format("{}, but must return {}", is, what));
        refuse(fmt::format("{} as `{}`, which must be {}", is, where_, what));
    }

    bool has_any_key() const {
        lua_pushnil(lua_);
        if (lua_next(lua_, -2) == 0) return false;
        lua_pop(lua_, 2);
        return true;
    }

    // Reads and pops the value on top, which messages call by `step` after the names that lead to it.
    template <class Read>
    auto take(std::string_view step, Read&& read) {
        const std::size_t length = where_.size();
        where_ += length == 0 || step.starts_with('[') ? std::string{step} : '.' + std::string{step};
        auto value = std::invoke(read, *this);
        where_.resize(length);
        lua_pop(lua_, 1);
        return value;
    }

    template <class Read>
    std::optional<std::invoke_result_t<Read, DescriptionReader&>> field(std::string_view name, Read&& read) {
        if (where_.size() == depth_of_description_) keys_.push_back(name);
        push_text(lua_, name);
        if (lua_gettable(lua_, -2) != LUA_TNIL) return take(name, read);
        lua_pop(lua_, 1);
        return std::nullopt;
    }

    template <class Item>
    std::vector<Item> list(Item (DescriptionReader::*read)()) {
        if (!lua_istable(lua_, -1)) expected("a list");
        // Counting every key shows a nil in the middle, and names among the items.
        std::size_t count = 0;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) ++count;
        Sandbox::of(lua_).reserve(lua_, count * sizeof(Item));
        std::vector<Item> items;
        for (std::size_t i = 1; i <= count; ++i) {
            if (lua_rawgeti(lua_, -1, static_cast<lua_Integer>(i)) == LUA_TNIL) {
                lua_pop(lua_, 1);
                expected("a list with no gaps and no named items");
            }
            items.push_back(take(fmt::format("[{}]", i), read));
        }
        return items;
    }

    // Text that holds a number counts too: the properties of old maps have no other type.
    double number(double low, double high) const {
        int is_number = 0;
        const double value = lua_tonumberx(lua_, -1, &is_number);
        if (is_number != 0 && value >= low && value <= high) return value;
        expected(fmt::format("a number from {} to {}", brief(low), brief(high)));
    }

    int whole(double low, double high) const {
        const double value = number(low, high);
        if (value != std::trunc(value)) expected("a whole number");
        return static_cast<int>(value);
    }

    double position() { return number(-farthest, farthest); }
    double size() { return number(0, farthest); }
    double amount() { return number(0, largest_amount); }
    double signed_amount() { return number(-largest_amount, largest_amount); }
    double fraction() { return number(0, 1); }
    int cell_index() { return whole(-limits::cell_index, limits::cell_index); }

    bool flag() {
        if (!lua_isboolean(lua_, -1)) expected("true or false");
        return lua_toboolean(lua_, -1) != 0;
    }

    std::string text() {
        if (lua_isstring(lua_, -1) == 0) expected("text");
        Sandbox::of(lua_).reserve(lua_, text_at(lua_, -1).size());
        return std::string{text_at(lua_, -1)};
    }

    std::size_t choice(std::string_view what, std::span<const std::string_view> names) {
        std::string name = to_lower(text());
        std::ranges::replace(name, '_', '-');
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
        refuse(fmt::format("the {} {}, which does not exist", what, quote(text())),
               fmt::format("Did you mean '{}'? Choose among: {}.", nearest(name.substr(0, 100), names),
                           join(names, ", ")));
    }

    BreakBy break_by() { return static_cast<BreakBy>(choice("way to break", names_of<BreakBy>)); }

    Point point() {
        if (!lua_istable(lua_, -1)) expected("a point such as {16, 32}");
        if (lua_rawlen(lua_, -1) == 2) {
            const auto coordinate = [&](int index) {
                lua_rawgeti(lua_, -1, index);
                return take(fmt::format("[{}]", index), &DescriptionReader::position);
            };
            return {coordinate(1), coordinate(2)};
        }
        const auto x = field("x", &DescriptionReader::position), y = field("y", &DescriptionReader::position);
        if (!x || !y) expected("a point such as {16, 32}");
        return {*x, *y};
    }

    std::vector<Point> points() {
        std::vector<Point> all = list(&DescriptionReader::point);
        if (all.size() < 2) expected("a list of at least two points");
        return all;
    }

    // With one point, the thing is known to stay there.
    std::vector<Point> path() {
        std::vector<Point> all = list(&DescriptionReader::point);
        if (all.empty()) expected("a list of points");
        return all;
    }

    Link link() {
        if (lua_type(lua_, -1) == LUA_TNUMBER) return std::int64_t{whole(0, INT32_MAX)};
        if (lua_type(lua_, -1) == LUA_TSTRING) return text();
        if (!lua_istable(lua_, -1)) expected("an object, its id or name, or a place");
        if (const auto part = tables_.part_at(lua_, -1); part && part->object) return std::int64_t{part->object->id};
        const Point corner = point();
        return Rect{corner.x, corner.y, field("width", &DescriptionReader::size).value_or(0),
                    field("height", &DescriptionReader::size).value_or(0)};
    }

    // One link counts as a list of one.
    std::vector<Link> links() {
        const bool is_list = lua_istable(lua_, -1) && (lua_rawlen(lua_, -1) > 0 || !has_any_key());
        return is_list ? list(&DescriptionReader::link) : std::vector{link()};
    }

    std::string door_target() {
        const auto part = tables_.part_at(lua_, -1);
        return part && part->object ? std::to_string(part->object->id) : text();
    }

    Door door() {
        Door door{field("map", &DescriptionReader::text).value_or(""),
                  field("target", &DescriptionReader::door_target).value_or("")};
        const auto column = field("column", &DescriptionReader::cell_index),
                   row = field("row", &DescriptionReader::cell_index);
        refuse_other_keys("door");
        if (column.has_value() != row.has_value()) refuse("a door with only one of `column` and `row`");
        if (column && row) door.cell = {*column, *row};
        if (door.map.empty() && door.target.empty()) refuse("a door with neither `map` nor `target`");
        return door;
    }

    ZoneEffect zone() {
        ZoneEffect effect{.push = {field("push_x", &DescriptionReader::signed_amount).value_or(0),
                                   field("push_y", &DescriptionReader::signed_amount).value_or(0)},
                          .swim_speed = field("swim_speed", &DescriptionReader::amount)};
        for_each_player_field([&]<class Type>(const PlayerField& each, std::optional<Type> PlayerSettings::*member) {
            const auto read = [&](DescriptionReader&) -> Type {
                if constexpr (std::is_same_v<Type, bool>) return flag();
                else if constexpr (std::is_same_v<Type, int>) return whole(each.least, each.most);
                else return amount();
            };
            if (each.may_vary) effect.player.*member = field(each.name, read);
        });
        return effect;
    }

    void read_shape(Description& result) {
        const auto x = field("x", &DescriptionReader::position), y = field("y", &DescriptionReader::position);
        const auto width = field("width", &DescriptionReader::size), height = field("height", &DescriptionReader::size);
        const Rect& own = thing_.bounds;
        if (x || y || width || height)
            result.bounds = {x.value_or(own.x), y.value_or(own.y), width.value_or(own.width),
                             height.value_or(own.height)};
        result.points = field("points", &DescriptionReader::points).value_or(result.points);
        result.closed = field("closed", &DescriptionReader::flag).value_or(result.points.size() != 2);
        if (result.bounds && !result.points.empty()) refuse("both `points` and a box; give one of them");
    }

    void read_mechanic(Role role, Description& result) {
        const bool hurts = role == Role::hazard || role == Role::enemy, moves = hurts || role == Role::moving_platform;
        if (moves || role == Role::spring) result.speed = field("speed", &DescriptionReader::amount);
        if (moves) {
            result.path = field("path", &DescriptionReader::path).value_or(result.path);
            result.phase = field("phase", &DescriptionReader::fraction);
        }
        if (hurts) {
            result.on_time = field("on_time", &DescriptionReader::amount);
            result.off_time = field("off_time", &DescriptionReader::amount);
            result.time_offset = field("time_offset", &DescriptionReader::amount);
            result.bounce_speed = field("bounce_speed", &DescriptionReader::amount);
        }
        if (role == Role::moving_platform || role == Role::ladder)
            result.solid = field("solid", &DescriptionReader::flag);
        if (role == Role::teleport) result.target = field("target", &DescriptionReader::link);
        if (role == Role::gate) result.key = field("key", &DescriptionReader::link);
        if (role == Role::goal) result.needs = field("needs", &DescriptionReader::links).value_or(result.needs);
        if (role == Role::breakable) result.breaks_by = field("breaks_by", &DescriptionReader::break_by);
        if (role == Role::zone) result.zone = zone();
    }

    // A key that was never asked for is a mistake. Of several, the same one is named in every run.
    void refuse_other_keys(std::string_view role) const {
        std::optional<std::string> first;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 2)) {
            const std::string_view key = push_as_text(lua_, lua_absindex(lua_, -2)).substr(0, 100);
            if (std::ranges::count(keys_, key) == 0 && (!first || key < *first)) first = key;
        }
        if (first)
            refuse(fmt::format("the key {}, which the role {} does not have", quote(*first), role),
                   fmt::format("Did you mean '{}'? Its keys are: {}.", nearest(*first, keys_), join(keys_, ", ")));
    }

    Description description() {
        static constexpr auto roles = [] {
            std::array<std::string_view, role_count + 2> all{};
            std::ranges::copy(spellings("door", "ignore"), std::ranges::copy(names_of<Role>, all.begin()).out);
            return all;
        }();
        if (lua_type(lua_, -1) == LUA_TSTRING) {  // Short for {role = "..."}.
            lua_newtable(lua_);
            lua_insert(lua_, -2);
            lua_setfield(lua_, -2, "role");
        }
        if (!lua_istable(lua_, -1)) expected(R"(a table such as {role = "solid"})");
        keys_.clear();
        depth_of_description_ = where_.size();
        const auto role = field("role", [&](DescriptionReader&) { return choice("role", roles); });
        if (!role) refuse("a table with no `role`", R"(Add one, such as role = "solid".)");
        if (roles[*role] == "door") return {.door = door()};
        Description result;
        if (*role < role_count) {
            result.role = static_cast<Role>(*role);
            read_shape(result);
            read_mechanic(static_cast<Role>(*role), result);
        }
        refuse_other_keys(roles[*role]);
        return result;
    }

    lua_State* lua_;
    const MapTables& tables_;
    const MapTables::Thing& thing_;
    std::string where_;  // Such as "path[2].x".
    std::size_t depth_of_description_ = 0;
    std::vector<std::string_view> keys_;  // Those that the description at hand may have.
};

}  // namespace

std::vector<Description> read_descriptions(lua_State* lua, const MapTables& tables, const MapTables::Thing& thing) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    return DescriptionReader{lua, tables, thing}.read_all();
}

}  // namespace tilec
