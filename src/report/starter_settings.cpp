#include "report/starter_settings.hpp"

#include "base/text.hpp"
#include "physics/player.hpp"
#include "rules/setting_line.hpp"

#include <fmt/core.h>
#include <map>

namespace tilec {
namespace {

constexpr std::size_t most_choices = 5;

// Counts the maps in which each thing occurs.
template <class Key>
class Tally {
public:
    void add(const Key& key) { ++counts_[key]; }
    bool empty() const { return counts_.empty(); }

    std::vector<std::pair<Key, std::size_t>> commonest(std::size_t most) const {
        std::vector<std::pair<Key, std::size_t>> all{counts_.begin(), counts_.end()};
        std::ranges::stable_sort(all, std::greater{}, &std::pair<Key, std::size_t>::second);
        all.resize(std::min(all.size(), most));
        return all;
    }

private:
    std::map<Key, std::size_t> counts_;
};

class Writer {
public:
    explicit Writer(const ProjectSurvey& maps) : maps_{maps} {}

    StarterSettings write() {
        Tally<Mode> modes;
        const MapSurvey* typical = nullptr;
        for (const MapSurvey& map : maps_) {
            if (!map.geometry) continue;
            modes.add(map.mode);
            if (!typical) typical = &map;
        }
        const Mode mode = typical ? modes.commonest(1)[0].first : Mode::platformer;
        line(fmt::format("# Settings for tilec, from a look at {}.", count_of(maps_.size(), "map")));
        line(fmt::format("\nmode = \"{}\"  # or platformer, top-down, scenery", name_of(mode)));
        write_twins();
        for (std::size_t role = 0; role < role_count; ++role) write_role(static_cast<Role>(role));
        write_doors();
        write_player(make_player({}, typical ? *typical->geometry : Geometry{.tile_width = 32, .tile_height = 32}),
                     mode);
        line("\n# Menus and other maps that nobody plays:\n# [[override]]\n# maps = [\"menu*\"]\n# mode = \"scenery\"");
        return std::move(result_);
    }

private:
    void line(std::string_view text) { result_.text += std::string{text} + '\n'; }

    std::string share(std::size_t count) const {
        return fmt::format("in {} of {}", count, count_of(maps_.size(), "map"));
    }

    // A map and its export would be written to one output.
    void write_twins() {
        std::set<std::string> sources;
        for (const MapSurvey& map : maps_)
            if (map.path.ends_with(".tmx")) sources.insert(map.path.substr(0, map.path.size() - 4));
        std::vector<std::string> twins;
        for (const MapSurvey& map : maps_)
            if (!map.path.ends_with(".tmx") && sources.contains(map.path.substr(0, map.path.rfind('.'))))
                twins.push_back(toml_string(map.path));
        if (!twins.empty())
            line(fmt::format("\n# These have a .tmx of the same name, and seem to be its exports.\nexclude = [{}]",
                             join(twins, ", ")));
    }

    void write_role(Role role) {
        Tally<std::string> found, choices, others;
        std::size_t lacking = 0;
        for (const MapSurvey& map : maps_) {
            std::set<std::string> here;
            for (const Reading& reading : map.readings)
                if (reading.role == role) here.insert(reading.selector);
            for (const std::string& selector : here) found.add(selector);
            const bool is_lacking = here.empty() && (role == Role::solid || role == Role::start || role == Role::goal);
            lacking += is_lacking ? 1 : 0;
            for (const Candidate& candidate : map.candidates)
                if (std::ranges::count(candidate.roles, role) > 0 && (is_lacking || candidate.roles.size() > 1))
                    choices.add(candidate.selector);
            for (const std::string& selector : !is_lacking           ? std::set<std::string>{}
                                               : role == Role::solid ? map.tile_layers
                                                                     : map.things)
                others.add(selector);
        }
        if (found.empty() && choices.empty() && lacking == 0) return;
        line("");
        for (const auto& [selector, count] : found.commonest(most_choices))
            line(fmt::format("# Taken as {}: {}, {}.", name_of(role), printable(selector), share(count)));
        if (choices.empty() && lacking == 0) return;
        ++result_.open_questions;
        line(lacking > 0 ? fmt::format("# DECIDE: no {} was found {}. Uncomment the right line, or list several.",
                                       name_of(role), share(lacking))
                         : fmt::format("# DECIDE: games differ on whether this is {}.", name_of(role)));
        for (const auto& [selector, count] : (choices.empty() ? others : choices).commonest(most_choices))
            line(fmt::format("# {}  # {}", setting_line(role, selector), share(count)));
        if (role == Role::start) line("# start = [2, 11]  # a column and a row");
        if (role == Role::goal) line("# goal = \"edge:right\"");
    }

    // A property whose values are the names of maps gives a door away.
    void write_doors() {
        std::set<std::string> stems;
        for (const MapSurvey& map : maps_) stems.insert(to_text(to_path(map.path).stem()));
        Tally<std::pair<std::string, std::string>> doors;
        for (const MapSurvey& map : maps_)
            for (const auto& [selector, property, value] : map.texts)
                if (stems.contains(value)) doors.add({selector, property});
        for (const auto& [door, count] : doors.commonest(1))
            line(fmt::format("\n# To check that doors lead somewhere:\n# doors.select = {}\n# doors.map_property = {}",
                             toml_string(door.first), toml_string(door.second)));
    }

    void write_player(const Player& player, Mode mode) {
        line("\n# A verdict holds for this player, in pixels and seconds. These are tilec's defaults: put in your "
             "game's.\n[player]");
        line(fmt::format("width = {}\nheight = {}\nrun_speed = {}", brief(player.pixels(player.width)),
                         brief(player.pixels(player.height)), brief(player.pixels_per_second(player.run))));
        if (mode == Mode::top_down) return;
        line(fmt::format("jump_speed = {}\ngravity = {}\nmax_fall_speed = {}",
                         brief(player.pixels_per_second(player.jump)), player.gravity,
                         brief(player.pixels_per_second(player.max_fall))));
        line("# air_jumps = 1\n# wall_jump = true\n# drop_through = true");
    }

    const ProjectSurvey& maps_;
    StarterSettings result_;
};

}  // namespace

MapSurvey survey_map(const Map& map, const Level& level) {
    MapSurvey survey{
        .geometry = map.geometry, .mode = level.mode, .readings = level.readings, .candidates = level.candidates};
    std::map<std::string, int> counts;
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::tiles && !layer.name.empty()) survey.tile_layers.insert("layer:" + layer.name);
        for (const Object& object : layer.objects) {
            if (object.class_name.empty() && object.name.empty()) continue;
            const std::string selector =
                object.class_name.empty() ? "name:" + object.name : "class:" + object.class_name;
            ++counts[selector];
            for (const Property& property : object.properties)
                if (property.type == PropertyType::string || property.type == PropertyType::file)
                    survey.texts.insert({selector, property.name, to_text(to_path(property.text()).stem())});
        }
    });
    for (const auto& [selector, count] : counts)
        if (count == 1) survey.things.insert(selector);
    return survey;
}

StarterSettings starter_settings(const ProjectSurvey& maps) {
    return Writer{maps}.write();
}

std::string marker_types() {
    const auto member = [](std::string_view name, std::string_view type, int value) {
        return fmt::format(R"({{"name": "{}", "type": "{}", "value": {}}})", name, type, value);
    };
    const std::array<std::string, role_count> members{"",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      member("speed", "float", 800),
                                                      member("target", "object", 0),
                                                      member("key", "object", 0),
                                                      member("path", "object", 0) + ", " +
                                                          member("speed", "float", 60)};
    constexpr auto colours = spellings("7f8c9b", "c9a05a", "e5484d", "a06a3c", "30a46c", "f5c518", "ffd75e", "3fc1c9",
                                       "9b6bdf", "d9772b", "5b9bd5");
    std::string text = "[\n";
    for (std::size_t role = 0; role < role_count; ++role)
        text += fmt::format(
            R"( {{"id": {}, "name": "{}", "type": "class", "color": "#ff{}", "useAs": ["object", "tile"], "members": [{}]}},)"
            "\n",
            role + 1, names_of<Role>[role], colours[role], members[role]);
    return text +
           fmt::format(
               R"( {{"id": {}, "name": "collision", "type": "enum", "storageType": "string", "valuesAsFlags": false, )"
               R"("values": ["solid", "platform", "hazard", "ladder"]}})"
               "\n]\n",
               role_count + 1);
}

}  // namespace tilec
