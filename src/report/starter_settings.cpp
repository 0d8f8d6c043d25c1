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
class MapCounts {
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

// Without a slash, a pattern would match in every folder.
std::string pattern_for(const MapSurvey& map) {
    return toml_string(map.path.find('/') == std::string::npos ? "./" + map.path : map.path);
}

// Maps that have the same mode and the same default player.
struct MapKind {
    Mode mode;
    Player player;
    std::vector<std::string> patterns;
};

// The commonest first; there is always one.
std::vector<MapKind> sort_into_kinds(const ProjectSurvey& maps) {
    std::vector<MapKind> kinds;
    for (const MapSurvey& map : maps) {
        if (!map.geometry || map.mode == Mode::scenery) continue;
        const Player player = make_player({}, *map.geometry);
        auto kind = std::ranges::find_if(kinds, [&](const MapKind& other) {
            return other.mode == map.mode && other.player.width == player.width && other.player.height == player.height;
        });
        if (kind == kinds.end()) kind = kinds.insert(kind, {map.mode, player});
        kind->patterns.push_back(pattern_for(map));
    }
    std::ranges::stable_sort(kinds, std::greater{}, [](const MapKind& kind) { return kind.patterns.size(); });
    if (kinds.empty()) kinds.push_back({Mode::platformer, make_player({}, {.tile_width = 32, .tile_height = 32})});
    return kinds;
}

class StarterWriter {
public:
    explicit StarterWriter(const ProjectSurvey& maps) : maps_{maps} {}

    StarterSettings write() {
        const std::vector<MapKind> kinds = sort_into_kinds(maps_);
        line(fmt::format("# Settings for tilec, from a look at {}.", count_of(maps_.size(), "map")));
        line(fmt::format(
            "\n# A guess from the maps' orientation; a game that is seen from above needs top-down.\nmode = \"{}\"",
            name_of(kinds[0].mode)));
        write_exports();
        for (std::size_t role = 0; role < role_count; ++role) write_role(static_cast<Role>(role));
        write_doors();
        line("\n# A verdict holds for this player, in pixels and seconds. These are tilec's defaults: put in your "
             "game's.\n[player]");
        write_player(kinds[0], "");
        if (kinds[0].mode == Mode::platformer) line("# air_jumps = 1\n# wall_jump = true\n# drop_through = true");
        for (const MapKind& kind : std::span{kinds}.subspan(1)) {
            line(fmt::format("\n# These have another mode or other tiles.\n[[override]]\nmaps = [{}]\nmode = \"{}\"",
                             join(kind.patterns, ", "), name_of(kind.mode)));
            write_player(kind, "player.");
        }
        line("\n# Menus and other maps that nobody plays:\n# [[override]]\n# maps = [\"menu*\"]\n# mode = \"scenery\"");
        return std::move(result_);
    }

private:
    void line(std::string_view text) { result_.text += std::string{text} + '\n'; }

    std::string share(std::size_t count) const {
        return fmt::format("in {} of {}", count, count_of(maps_.size(), "map"));
    }

    // A map and its export would be written to one output.
    void write_exports() {
        std::set<std::string> sources;
        for (const MapSurvey& map : maps_)
            if (map.path.ends_with(".tmx")) sources.insert(map.path.substr(0, map.path.size() - 4));
        std::vector<std::string> exports;
        for (const MapSurvey& map : maps_)
            if (!map.path.ends_with(".tmx") && sources.contains(map.path.substr(0, map.path.rfind('.'))))
                exports.push_back(pattern_for(map));
        if (!exports.empty())
            line(fmt::format("\n# These have a .tmx of the same name, and seem to be its exports.\nexclude = [{}]",
                             join(exports, ", ")));
    }

    // What one map offers for a role that it lacks, when no word hints at anything.
    static std::set<std::string> fallback_choices(const MapSurvey& map, Role role) {
        std::set<std::string> selectors = role == Role::solid ? map.tile_layers : map.things;
        for (const RoleMatch& match : map.matches) {
            selectors.erase(match.selector);
            // Some games call their solid ground a platform.
            if (role == Role::solid && match.role == Role::platform) selectors.insert(match.selector);
        }
        return selectors;
    }

    void write_role(Role role) {
        MapCounts<std::string> found, choices, others;
        std::size_t lacking = 0;
        for (const MapSurvey& map : maps_) {
            if (!map.geometry || map.mode == Mode::scenery) continue;
            std::set<std::string> here;
            for (const RoleMatch& match : map.matches)
                if (match.role == role && match.trust != Trust::setting) here.insert(match.selector);
            for (const std::string& selector : here) found.add(selector);
            for (const Candidate& candidate : map.candidates)
                if (std::ranges::count(candidate.roles, role) > 0) choices.add(candidate.selector);
            if (!here.empty() || (role != Role::solid && role != Role::start && role != Role::goal)) continue;
            ++lacking;
            for (const std::string& selector : fallback_choices(map, role)) others.add(selector);
        }
        if (found.empty() && choices.empty() && lacking == 0) return;
        line("");
        for (const auto& [selector, count] : found.commonest(most_choices))
            line(fmt::format("# Taken as {}: {}, {}.", name_of(role), printable(selector), share(count)));
        if (choices.empty() && lacking == 0) return;
        ++result_.open_questions;
        line(lacking > 0 ? fmt::format("# DECIDE: no {} was found {}. Uncomment one line; several go in one [list].",
                                       name_of(role), share(lacking))
                         : fmt::format("# DECIDE: games differ here. Uncomment this if it is {} in yours.",
                                       role == Role::platform ? "one-way" : name_of(role)));
        for (const auto& [selector, count] : (choices.empty() ? others : choices).commonest(most_choices))
            line(fmt::format("# {}  # {}", setting_line(role, selector), share(count)));
        if (role == Role::start) line("# start = [2, 11]  # a column and a row");
        if (role == Role::goal) line("# goal = \"edge:right\"");
    }

    // A property whose values are the names of maps marks a door; one that names objects is its target.
    void write_doors() {
        std::set<std::string> stems, names;
        for (const MapSurvey& map : maps_) {
            stems.insert(to_text(to_path(map.path).stem()));
            names.insert(map.names.begin(), map.names.end());
        }
        MapCounts<std::pair<std::string, std::string>> doors;
        std::map<std::string, MapCounts<std::string>> targets;
        for (const MapSurvey& map : maps_) {
            for (const auto& [selector, property, value] : map.texts) {
                if (stems.contains(value)) doors.add({selector, property});
                else if (names.contains(value)) targets[selector].add(property);
            }
        }
        for (const auto& [door, count] : doors.commonest(1)) {
            line(fmt::format("\n# To check that doors lead somewhere:\n# doors.select = {}\n# doors.map_property = {}",
                             toml_string(door.first), toml_string(door.second)));
            for (const auto& target : targets[door.first].commonest(1))
                line("# doors.target_property = " + toml_string(target.first));
        }
    }

    void write_player(const MapKind& kind, std::string_view prefix) {
        const Player& player = kind.player;
        const auto set = [&](std::string_view key, double value) {
            line(fmt::format("{}{} = {:.8g}", prefix, key, value));
        };
        set("width", player.pixels(player.width));
        set("height", player.pixels(player.height));
        set("run_speed", player.pixels_per_second(player.run));
        if (kind.mode == Mode::top_down) return;
        set("jump_speed", player.pixels_per_second(player.jumps.ground));
        set("gravity", static_cast<double>(player.gravity));
        set("max_fall_speed", player.pixels_per_second(player.max_fall));
    }

    const ProjectSurvey& maps_;
    StarterSettings result_;
};

}  // namespace

MapSurvey survey_map(const Map& map, const DerivedLevel& derived) {
    const auto& [level, provenance] = derived;
    MapSurvey survey{.geometry = map.geometry,
                     .mode = level.mode,
                     .matches = provenance.matches,
                     .candidates = provenance.candidates};
    std::map<std::string, int> counts;
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::tiles && !layer.name.empty()) survey.tile_layers.insert("layer:" + layer.name);
        for (const Object& object : layer.objects) {
            if (object.class_name.empty() && object.name.empty()) continue;
            const std::string selector =
                object.class_name.empty() ? "name:" + object.name : "class:" + object.class_name;
            ++counts[selector];
            survey.names.insert(object.name);
            for (const Property& property : object.properties)
                // A bare number says too little, even where the maps are called 1 and 2.
                if ((property.type == PropertyType::string || property.type == PropertyType::file) &&
                    !property.number() && !property.text().empty())
                    survey.texts.insert({selector, property.name, to_text(to_path(property.text()).stem())});
        }
    });
    for (const auto& [selector, count] : counts)
        if (count == 1) survey.things.insert(selector);
    return survey;
}

StarterSettings starter_settings(const ProjectSurvey& maps) {
    return StarterWriter{maps}.write();
}

}  // namespace tilec
