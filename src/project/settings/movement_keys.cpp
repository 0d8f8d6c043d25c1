#include "project/settings/key_table.hpp"

namespace tilec::setting_table {
namespace {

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

}  // namespace

void add_movement_keys(std::vector<Key>& keys) {
    for (const auto add : {add_mechanic_keys, add_player_keys, add_unit_keys, add_zone_keys}) add(keys);
}

}  // namespace tilec::setting_table
