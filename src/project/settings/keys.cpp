#include "project/settings/keys.hpp"

#include "project/settings/key_table.hpp"
#include "rules/setting_line.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

using setting_table::all_keys;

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
    for (const setting_table::Key& known : all_keys()) {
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
        if (std::ranges::any_of(all_keys(),
                                [&](const setting_table::Key& known) { return match(known.name, rest).has_value(); }))
            return fmt::format("did you mean '{}'? Then move the line above the first [heading]", join(rest, "."));
    }
    return fmt::format("did you mean '{}'?", nearest_key(key));
}

}  // namespace

void apply(const Entry& entry, Settings& settings) {
    for (const setting_table::Key& key : all_keys()) {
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
    for (const setting_table::Key& key : all_keys()) names.push_back(key.name);
    return names;
}

}  // namespace tilec
