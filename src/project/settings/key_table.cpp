#include "project/settings/key_table.hpp"

#include "rules/setting_line.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec::setting_table {
namespace {

constexpr std::int64_t many = std::int64_t{1} << 40;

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

void add_smoke_keys(std::vector<Key>& keys) {
    for (std::size_t side = 0; side < names_of<Side>.size(); ++side)
        keys.push_back({"edges." + std::string{names_of<Side>[side]},
                        [=](Settings& s, const Value& v, Names) { s.physics.edges[side] = v.choice<EdgeRule>(); }});
    keys.push_back({"smoke.enabled", [](Settings& s, const Value& v, Names) { s.smoke_enabled = v.flag(); }});
    keys.push_back(
        {"smoke.budget", [](Settings& s, const Value& v, Names) { s.smoke.budget = v.whole(1, 2'000'000'000); }});
    keys.push_back(
        {"smoke.collect_coins", [](Settings& s, const Value& v, Names) { s.smoke.collect_coins = v.flag(); }});
    keys.push_back({"smoke.jump_window", [](Settings& s, const Value& v, Names) {
                        s.smoke.jump_window = static_cast<int>(v.whole(0, 31));
                    }});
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

}  // namespace

Point point_of(const Value& value, double low) {
    if (!value.is_pair()) throw value.expected("[x, y]");
    return {value.items()[0].number(low, limits::pixels), value.items()[1].number(low, limits::pixels)};
}

std::vector<Selector> selectors_of(const Value& value) {
    std::vector<Selector> selectors;
    for (const Value& item : value.items()) selectors.emplace_back(item.text(), item.where);
    return selectors;
}

const std::vector<Key>& all_keys() {
    static const std::vector<Key> keys = [] {
        std::vector<Key> all;
        for (const auto add : {add_level_keys, add_movement_keys, add_smoke_keys, add_rule_keys, add_door_keys})
            add(all);
        return all;
    }();
    return keys;
}

}  // namespace tilec::setting_table
