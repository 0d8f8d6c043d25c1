#include "project/settings/keys.hpp"

#include "base/limits.hpp"
#include "rules/setting_line.hpp"

#include <cmath>
#include <fmt/core.h>
#include <functional>

namespace tilec {
namespace {

using Value = SettingValue;
using Names = std::span<const std::string>;  // What the key's stars stand for.

struct Key {
    std::string name;
    std::function<void(Settings&, const Value&, Names)> set;
};

constexpr std::int64_t many = std::int64_t{1} << 40;

Point point_of(const Value& value, double low = -limits::pixels) {
    if (!value.is_pair()) throw value.expected("[x, y]");
    return {value.items()[0].number(low, limits::pixels), value.items()[1].number(low, limits::pixels)};
}

// A number in the game's units. The field's range is in pixels and seconds.
double amount_of(const Value& value, const PlayerField& field, const Units& units) {
    const double factor = units.convert(1, field.quantity);
    return value.number(field.least / factor, field.most / factor);
}

template <class Type>
Type field_of(const Value& value, const PlayerField& field, const Units& units) {
    if constexpr (std::is_same_v<Type, bool>) return value.flag();
    else if constexpr (std::is_same_v<Type, int>) return static_cast<int>(value.whole(field.least, field.most));
    else return amount_of(value, field, units);
}

std::vector<Selector> selectors_of(const Value& value) {
    std::vector<Selector> selectors;
    for (const Value& item : value.items()) selectors.emplace_back(item.text(), item.where);
    return selectors;
}

std::vector<Glob> globs_of(const Value& value) {
    std::vector<Glob> globs;
    for (const std::string& text : value.texts()) globs.emplace_back(text);
    return globs;
}

// From the folder of the settings or, on the command line, from the working folder.
Path path_of(const Value& value) {
    if (value.text().empty()) throw value.expected("the path of a file");
    return to_path(FileRef::resolve(value.text(), normal_path(to_path(value.where.file).parent_path())).path);
}

// [column, row], "pixel:x,y", "point:x,y" or, for a goal, "edge:right".
std::optional<Place> place_of(const Value& value, Role role) {
    if (value.is_pair()) {
        const auto index = [&](std::size_t i) {
            return static_cast<int>(value.items()[i].whole(-limits::cell_index, limits::cell_index));
        };
        return Cell{index(0), index(1)};
    }
    const auto* text = std::get_if<std::string>(&value.data);
    if (!text) throw value.expected(R"(a selector such as "class:door", or a cell such as [2, 11])");
    const std::string lower = to_lower(*text);
    if (lower.starts_with("edge:") && role != Role::goal) throw UsageError{"only a goal can be an edge"};
    if (lower.starts_with("edge:")) return Value{std::string{trim(lower.substr(5))}}.choice<Side>();
    const bool is_point = lower.starts_with("point:"), is_pixel = is_point || lower.starts_with("pixel:");
    const std::vector<std::string_view> parts = split(std::string_view{lower}.substr(is_pixel ? 6 : 0), ',');
    const auto x = parse_real(parts.front()), y = parse_real(parts.back());
    if (parts.size() != 2 || !x || !y)
        return is_pixel ? throw value.expected(lower.substr(0, 6) + "X,Y") : std::nullopt;
    const Value pair{std::vector<Value>{{*x}, {*y}}};
    if (is_point) return GamePoint{point_of(pair)};
    return is_pixel ? point_of(pair) : place_of(pair, role);
}

RoleSetting role_of(const Value& value, Role role) {
    if (role != Role::start && role != Role::goal) return {selectors_of(value)};
    RoleSetting setting;
    for (const Value& item : value.is_pair() ? std::span{&value, 1} : value.items()) {
        if (const auto place = place_of(item, role)) setting.places.push_back(*place);
        else setting.selectors.emplace_back(item.text(), item.where);
    }
    return setting;
}

void add_level_keys(std::vector<Key>& keys) {
    keys.push_back({"mode", [](Settings& s, const Value& v, Names) { s.level.mode = v.choice<Mode>(); }});
    for (std::size_t i = 0; i < role_count; ++i) {
        const auto role = static_cast<Role>(i);
        if (role == Role::zone) continue;  // Each [[zone]] has its own selectors.
        keys.push_back(
            {role_key(role), [=](Settings& s, const Value& v, Names) { s.level.roles[i] = role_of(v, role); }});
    }
    keys.push_back({"collision.only", [](Settings& s, const Value& v, Names) { s.level.only = selectors_of(v); }});
    keys.push_back({"collision.ignore", [](Settings& s, const Value& v, Names) { s.level.ignore = selectors_of(v); }});
    keys.push_back({"collision.slope_heights", [](Settings& s, const Value& v, Names) {
                        if (v.items().size() != 2) throw v.expected("the names of two tile properties");
                        s.level.slope_heights = v.texts();
                    }});
    keys.push_back({"collision.shapes.*", [](Settings& s, const Value& v, Names names) {
                        if (v.items().size() < 3)
                            throw v.expected("at least three corners, such as [[0, 16], [16, 0], [16, 16]]");
                        ShapeSetting shape{Selector{names[0], v.where}};
                        for (const Value& corner : v.items()) shape.points.push_back(point_of(corner));
                        s.level.shapes.insert(s.level.shapes.begin(), std::move(shape));
                    }});
    keys.push_back({"custom_types", [](Settings& s, const Value& v, Names) { s.custom_types = path_of(v); }});
    keys.push_back({"script", [](Settings& s, const Value& v, Names) { s.script = path_of(v); }});
    keys.push_back({"baseline", [](Settings& s, const Value& v, Names) { s.baseline = path_of(v); }});
    keys.push_back({"grid.tile_size", [](Settings& s, const Value& v, Names) {
                        s.grid.tile_size = static_cast<int>(v.whole(1, limits::tile_size));
                    }});
    keys.push_back({"grid.legend.*", [](Settings& s, const Value& v, Names names) {
                        constexpr auto meanings =
                            spellings("empty", "solid", "platform", "hazard", "ladder", "start", "goal", "coin");
                        if (names[0].size() != 1) throw UsageError{"a legend's key is one ASCII character"};
                        s.grid.legend[names[0][0]] = meanings[v.choice(meanings)];
                    }});
}

void add_mechanic_keys(std::vector<Key>& keys) {
    using M = MechanicSettings;
    const auto add = [&](std::string_view name, auto member, auto read) {
        keys.push_back({"mechanics." + std::string{name},
                        [=](Settings& s, const Value& v, Names) { s.level.mechanics.*member = std::invoke(read, v); }});
    };
    const auto add_speed = [&](std::string_view name, std::optional<double> M::*member) {
        keys.push_back(
            {"mechanics." + std::string{name}, [=](Settings& s, const Value& v, Names) {
                 s.level.mechanics.*member = amount_of(v, {name, Quantity::speed, 0.01, max_speed}, s.level.units);
             }});
    };
    add("speed_property", &M::speed_property, &Value::text);
    add("target_property", &M::target_property, &Value::text);
    add("key_property", &M::key_property, &Value::text);
    add("path_property", &M::path_property, &Value::text);
    add_speed("spring_speed", &M::spring_speed);
    add_speed("platform_speed", &M::platform_speed);
    add_speed("hazard_speed", &M::hazard_speed);
    add_speed("bounce_speed", &M::bounce_speed);
    add("breaks_by", &M::breaks_by, [](const Value& v) { return v.choice<BreakBy>(); });
    add("platforms_are_solid", &M::platforms_are_solid, &Value::flag);
    add("path_returns", &M::path_returns, &Value::flag);
    add("path_is_centre", &M::path_is_centre, &Value::flag);
    add("platform_size", &M::platform_size, [](const Value& v) { return point_of(v, 1); });
}

void add_player_keys(std::vector<Key>& keys) {
    for_each_player_field([&]<class Type>(const PlayerField& field, std::optional<Type> PlayerSettings::*member) {
        keys.push_back({"player." + std::string{field.name}, [=](Settings& s, const Value& v, Names) {
                            Type value = field_of<Type>(v, field, s.level.units);
                            if constexpr (std::is_same_v<Type, double>)
                                value = s.level.units.convert(value, field.quantity);
                            s.physics.player.*member = value;
                        }});
    });
}

void add_unit_keys(std::vector<Key>& keys) {
    keys.push_back({"units.length", [](Settings& s, const Value& v, Names) {
                        if (std::holds_alternative<double>(v.data)) s.units.pixels = v.number(0.001, limits::tile_size);
                        else
                            s.units.pixels =
                                v.choice(spellings("pixel", "tile")) == 0 ? std::optional{1.0} : std::nullopt;
                    }});
    keys.push_back({"units.time", [](Settings& s, const Value& v, Names) {
                        s.units.counts_frames = v.choice(spellings("second", "frame")) == 1;
                    }});
    keys.push_back({"units.y", [](Settings& s, const Value& v, Names) {
                        s.level.y_is_up = v.choice(spellings("down", "up")) == 1;
                    }});
    keys.push_back({"units.anchor", [](Settings& s, const Value& v, Names) { s.units.anchor = v.choice<Anchor>(); }});
}

// The file's reader numbers the tables [[zone]] from 1, after an entry `zone` that drops those of weaker settings.
void add_zone_keys(std::vector<Key>& keys) {
    keys.push_back({"zone", [](Settings& s, const Value& v, Names) {
                        if (!v.items().empty()) throw v.expected("a list of tables; write [[zone]]");
                        s.level.zones.clear();
                    }});
    const auto add = [&](std::string_view name, auto set) {
        keys.push_back({"zone.*." + std::string{name}, [=](Settings& s, const Value& v, Names names) {
                            std::vector<ZoneSetting>& zones = s.level.zones;
                            const std::int64_t number = parse_integer(names[0]).value_or(0);
                            if (number < 1 || number > std::ssize(zones) + 1)
                                throw UsageError{"there is no such zone; they count from 1"};
                            if (number > std::ssize(zones)) zones.emplace_back();
                            set(zones[static_cast<std::size_t>(number - 1)], v, s.level.units);
                        }});
    };
    static constexpr PlayerField push{"", Quantity::speed, -max_speed, max_speed},
        swim{"", Quantity::speed, 0.1, max_speed};
    add("select", [](ZoneSetting& zone, const Value& v, const Units&) { zone.select = selectors_of(v); });
    add("push_x",
        [](ZoneSetting& zone, const Value& v, const Units& u) { zone.effect.push.x = amount_of(v, push, u); });
    add("push_y",
        [](ZoneSetting& zone, const Value& v, const Units& u) { zone.effect.push.y = amount_of(v, push, u); });
    add("swim_speed",
        [](ZoneSetting& zone, const Value& v, const Units& u) { zone.effect.swim_speed = amount_of(v, swim, u); });
    for_each_player_field([&]<class Type>(const PlayerField& field, std::optional<Type> PlayerSettings::*member) {
        if (field.may_vary)
            add(field.name, [=](ZoneSetting& zone, const Value& v, const Units& u) {
                zone.effect.player.*member = field_of<Type>(v, field, u);
            });
    });
}

void add_smoke_keys(std::vector<Key>& keys) {
    for (std::size_t side = 0; side < names_of<Side>.size(); ++side)
        keys.push_back({"edges." + std::string{names_of<Side>[side]},
                        [=](Settings& s, const Value& v, Names) { s.physics.edges[side] = v.choice<EdgeRule>(); }});
    keys.push_back({"smoke.enabled", [](Settings& s, const Value& v, Names) { s.smoke_enabled = v.flag(); }});
    keys.push_back(
        {"smoke.budget", [](Settings& s, const Value& v, Names) { s.smoke.budget = v.whole(1, 2'000'000'000); }});
    keys.push_back(
        {"smoke.collect_coins", [](Settings& s, const Value& v, Names) { s.smoke.collect_coins = v.flag(); }});
    keys.push_back({"smoke.margin", [](Settings& s, const Value& v, Names) {
                        const double margin = v.number(0, 90);
                        s.smoke.margin = static_cast<int>(std::lround(margin < 1 ? 100 * margin : margin));
                    }});
}

void set_grade(Settings& settings, const Value& value, Names names) {
    const Rule* rule = find_rule(names[0]);
    if (!rule && settings.script.empty())
        throw UsageError{fmt::format("there is no such rule; did you mean 'rules.{}'?", nearest_rule(names[0]))};
    if (rule && rule->is_fatal) throw UsageError{"this rule cannot be regraded: tilec cannot go on with such a map"};
    const auto* flag = std::get_if<bool>(&value.data);
    (rule ? settings.grades[rule->code] : settings.script_grades[names[0]]) =
        flag && !*flag ? Severity::off : value.choice<Severity>();
}

void add_rule_keys(std::vector<Key>& keys) {
    using R = ProjectRules;
    const auto add = [&](std::string name, auto member, auto read) {
        keys.push_back(
            {std::move(name), [=](Settings& s, const Value& v, Names) { s.rules.*member = std::invoke(read, v); }});
    };
    const auto count = [](const Value& v) { return v.whole(0, many); };
    keys.push_back({"strict", [](Settings& s, const Value& v, Names) { s.strict = v.flag(); }});
    keys.push_back({"exclude", [](Settings& s, const Value& v, Names) { s.exclude = globs_of(v); }});
    keys.push_back({"rules.*", set_grade});
    add("layers.required", &R::required_layers, &Value::texts);
    add("layers.order", &R::layer_order, &Value::texts);
    add("objects.allowed", &R::allowed_classes, &Value::texts);
    add("objects.grid_step", &R::grid_step, [](const Value& v) { return v.number(0.01, limits::tile_size); });
    keys.push_back({"objects.on_grid", [](Settings& s, const Value& v, Names) {
                        const bool is_flag = std::holds_alternative<bool>(v.data);
                        s.rules.all_on_grid = is_flag && v.flag();
                        s.rules.on_grid = is_flag ? std::vector<Selector>{} : selectors_of(v);
                    }});
    keys.push_back(
        {"classes.*.min", [=](Settings& s, const Value& v, Names n) { s.rules.classes[n[0]].min = count(v); }});
    keys.push_back(
        {"classes.*.max", [=](Settings& s, const Value& v, Names n) { s.rules.classes[n[0]].max = count(v); }});
    keys.push_back({"classes.*.properties.*", [](Settings& s, const Value& v, Names n) {
                        s.rules.classes[n[0]].properties[n[1]] =
                            to_lower(v.text()) == "any" ? std::nullopt : std::optional{v.choice<PropertyType>()};
                    }});
    add("limits.width", &R::max_width, count);
    add("limits.height", &R::max_height, count);
    add("limits.layers", &R::max_layers, count);
    add("limits.objects", &R::max_objects, count);
    add("limits.tilesets", &R::max_tilesets, count);
    add("limits.output_bytes", &R::max_output_bytes, count);
}

void add_door_keys(std::vector<Key>& keys) {
    const auto add_text = [&](std::string_view name, std::string DoorSettings::*member) {
        keys.push_back(
            {"doors." + std::string{name}, [=](Settings& s, const Value& v, Names) { s.doors.*member = v.text(); }});
    };
    keys.push_back({"doors.select", [](Settings& s, const Value& v, Names) { s.doors.select = selectors_of(v); }});
    keys.push_back({"doors.first_maps", [](Settings& s, const Value& v, Names) { s.first_maps = globs_of(v); }});
    add_text("map_property", &DoorSettings::map_property);
    add_text("target_property", &DoorSettings::target_property);
    add_text("column_property", &DoorSettings::column_property);
    add_text("row_property", &DoorSettings::row_property);
}

const std::vector<Key>& all_keys() {
    static const std::vector<Key> keys = [] {
        std::vector<Key> all;
        for (const auto add : {add_level_keys, add_mechanic_keys, add_player_keys, add_unit_keys, add_zone_keys,
                               add_smoke_keys, add_rule_keys, add_door_keys})
            add(all);
        return all;
    }();
    return keys;
}

// What the stars of `pattern` stand for in `key`, if it fits.
std::optional<std::vector<std::string>> match(std::string_view pattern, const std::vector<std::string>& key) {
    const std::vector<std::string_view> parts = split(pattern, '.');
    if (parts.size() != key.size()) return std::nullopt;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] == "*") names.push_back(key[i]);
        else if (parts[i] != key[i]) return std::nullopt;
    }
    return names;
}

// A key under the wrong heading is as similar as one with a wrong letter.
std::string nearest_key(const std::vector<std::string>& key) {
    std::pair<std::size_t, std::string> best{~std::size_t{0}, ""};
    for (const Key& known : all_keys()) {
        if (known.name.starts_with("zone.") != (key[0] == "zone")) continue;
        std::vector<std::string_view> parts = split(known.name, '.');
        const std::size_t last_part_distance =
            parts.back() == "*" ? best.first : 1 + edit_distance(parts.back(), key.back());
        for (std::size_t i = 0; i < parts.size(); ++i)
            if (parts[i] == "*") parts[i] = i < key.size() ? std::string_view{key[i]} : "NAME";
        const std::string name = join(parts, "."), given = join(key, ".");
        const std::size_t distance =
            name.starts_with(given) ? 2 : std::min(edit_distance(name, given), last_part_distance);
        if (distance < best.first) best = {distance, name};
    }
    return best.second;
}

// TOML puts a line under the last heading above it, which is easily overlooked.
std::string advice_on(const std::vector<std::string>& key) {
    if (key.size() == 2 && key[0] == "zone") return "write [[zone]], with two brackets";
    for (auto first = key.begin() + 1; first < key.end(); ++first) {
        const std::vector<std::string> rest{first, key.end()};
        if (std::ranges::any_of(all_keys(), [&](const Key& known) { return match(known.name, rest).has_value(); }))
            return fmt::format("did you mean '{}'? Then move the line above the first [heading]", join(rest, "."));
    }
    return fmt::format("did you mean '{}'?", nearest_key(key));
}

}  // namespace

void apply(const Entry& entry, Settings& settings) {
    for (const Key& key : all_keys()) {
        const auto names = key.name.starts_with(entry.key[0]) ? match(key.name, entry.key) : std::nullopt;
        try {
            if (names) return key.set(settings, entry.value, *names);
        } catch (const UsageError& error) {
            throw UsageError{fmt::format("{}: {}: {}", entry.origin, join(entry.key, "."), error.what())};
        }
    }
    throw UsageError{
        fmt::format("{}: there is no setting {}; {}", entry.origin, quote(join(entry.key, ".")), advice_on(entry.key))};
}

void require_consistent(const Settings& settings, std::span<const Entry> applied) {
    const auto origin = [&](std::string_view prefix) {
        const auto found =
            std::ranges::find_if(applied, [&](const Entry& entry) { return join(entry.key, ".").starts_with(prefix); });
        return (found == applied.end() ? applied.back() : *found).origin;
    };
    const PlayerSettings& player = settings.physics.player;
    const int given = int{player.jump_height.has_value()} + int{player.jump_time.has_value()} +
                      int{player.jump_speed.has_value()} + int{player.gravity.has_value()};
    if (given > 2 || (player.jump_height && player.jump_speed))
        throw UsageError{origin("player.jump") +
                         ": the jump is given twice; set jump_speed and gravity, or jump_height and jump_time"};
    for (std::size_t i = 0; i < settings.level.zones.size(); ++i) {
        const auto& [select, effect] = settings.level.zones[i];
        if (select.empty() || effect == ZoneEffect{})
            throw UsageError{
                fmt::format("{}: zone {} needs `select`, and a number that differs there, such as friction or push_x",
                            origin("zone"), i + 1)};
        if (effect.player.jump_height && effect.player.jump_speed)
            throw UsageError{
                fmt::format("{}: zone {} has both jump_speed and jump_height; keep one", origin("zone"), i + 1)};
    }
    for (const auto& [name, rule] : settings.rules.classes)
        if (rule.min && rule.max && *rule.min > *rule.max)
            throw UsageError{fmt::format("{}: classes.{}.min is above its max", origin("classes." + name + '.'), name)};
}

LostTilesets lost_tilesets(const Settings& settings) {
    const bool goes_by_gid = std::ranges::any_of(settings.level.of(Role::solid).selectors, &Selector::uses_gids);
    return goes_by_gid ? LostTilesets::allow : LostTilesets::refuse;
}

std::vector<SettingSelector> selectors_in(const Settings& settings) {
    std::vector<SettingSelector> all;
    const auto add = [&](std::string_view key, std::span<const Selector> selectors,
                         SettingSelector::Subjects subjects) {
        for (const Selector& selector : selectors) all.push_back({std::string{key}, &selector, subjects});
    };
    for (std::size_t role = 0; role < role_count; ++role)
        if (const std::vector<Selector>& selectors = settings.level.roles[role].selectors; !selectors.empty())
            add(role_key(static_cast<Role>(role)), selectors, SettingSelector::anything);
    for (const ZoneSetting& zone : settings.level.zones) add("zone.select", zone.select, SettingSelector::anything);
    add("collision.only", settings.level.only, SettingSelector::anything);
    add("collision.ignore", settings.level.ignore, SettingSelector::anything);
    for (const ShapeSetting& shape : settings.level.shapes)
        add("collision.shapes", {&shape.tiles, 1}, SettingSelector::tiles);
    add("objects.on_grid", settings.rules.on_grid, SettingSelector::objects);
    add("doors.select", settings.doors.select, SettingSelector::objects);
    return all;
}

std::vector<std::string> setting_keys() {
    std::vector<std::string> names;
    for (const Key& key : all_keys()) names.push_back(key.name);
    return names;
}

}  // namespace tilec
