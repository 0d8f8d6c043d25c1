#include "init/starter_settings.hpp"

#include "base/text.hpp"
#include "init/census.hpp"
#include "init/guesses.hpp"
#include "init/trials.hpp"
#include "physics/player.hpp"
#include "rules/setting_line.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace tilec {
namespace {

constexpr std::size_t most_alternatives = 3;
constexpr std::size_t comment_width = 118;

std::string toml_list(std::vector<std::string> values) {
    for (std::string& value : values) value = toml_string(value);
    return '[' + join(values, ", ") + ']';
}

// Without a slash, a pattern would match in every folder.
std::string patterns_for(std::vector<std::string> paths) {
    for (std::string& path : paths)
        if (path.find('/') == std::string::npos) path.insert(0, "./");
    return toml_list(std::move(paths));
}

// "a, b, c and 4 more".
std::string first_few(std::span<const std::string> paths) {
    const std::size_t shown = std::min(paths.size(), most_alternatives);
    return join(paths.first(shown), ", ") +
           (paths.size() > shown ? fmt::format(" and {} more", paths.size() - shown) : "");
}

// Maps that have the same mode and the same default player.
struct MapKind {
    Mode mode;
    Player player;
    std::vector<std::string> paths;
};

// The commonest first; there is always one.
std::vector<MapKind> sort_into_kinds(const Survey& survey, const Reading& reading, const Census& census) {
    std::vector<MapKind> kinds;
    for (const Survey::Entry& map : survey.maps) {
        if (std::ranges::count(census.scenery, map.path) > 0) continue;
        const Mode mode = reading.mode_for(map.geometry);
        const Player player = make_player({}, map.geometry);
        auto kind = std::ranges::find_if(kinds, [&](const MapKind& other) {
            return other.mode == mode && other.player.width == player.width && other.player.height == player.height;
        });
        if (kind == kinds.end()) kind = kinds.insert(kind, {mode, player});
        kind->paths.push_back(map.path);
    }
    std::ranges::stable_sort(kinds, std::greater{}, [](const MapKind& kind) { return kind.paths.size(); });
    if (kinds.empty()) kinds.push_back({Mode::platformer, make_player({}, {.tile_width = 32, .tile_height = 32})});
    return kinds;
}

class StarterWriter {
public:
    StarterWriter(const Survey& survey, const Reading& reading, const Census& census)
        : survey_{survey}, reading_{reading}, census_{census}, kinds_{sort_into_kinds(survey, reading, census)} {}

    StarterSettings write(const Playtest& playtest) {
        comment(fmt::format("Settings for tilec, from a look at {}{}.", count_of(survey_.maps.size(), "map"),
                            survey_.sample.size() < survey_.maps.size()
                                ? fmt::format("; the evidence is from {} of them", survey_.sample.size())
                                : ""));
        write_mode();
        if (!survey_.exports.empty()) {
            paragraph("These have a .tmx of the same name, and seem to be its exports.");
            line("exclude = " + patterns_for(survey_.exports));
        }
        for (std::size_t role = 0; role < role_count; ++role) write_role(static_cast<Role>(role));
        if (reading_.doors) write_doors(*reading_.doors);
        write_main_player(playtest);
        write_overrides();
        return std::move(result_);
    }

private:
    void line(std::string_view text) { result_.text += std::string{text} + '\n'; }

    void comment(std::string_view text) {
        const std::string safe = printable(text);
        std::string current = "#";
        for (const std::string_view word : split(safe, ' ')) {
            if (current.size() + word.size() >= comment_width) line(std::exchange(current, "#  "));
            current += ' ' + std::string{word};
        }
        line(current);
    }

    void paragraph(std::string_view text) {
        line("");
        comment(text);
    }

    // For the file and the terminal alike.
    void remark(const std::string& text) {
        comment(text);
        result_.summary.push_back(text);
    }

    void guessed_line(const std::string& text) {
        line(text);
        result_.summary.push_back("GUESS: " + text);
        ++result_.guesses;
    }

    void write_alternatives(std::string_view key, std::span<const Option> options) {
        for (const Option& option : options.first(std::min(options.size(), most_alternatives))) {
            comment("Or perhaps: " + option.evidence() + '.');
            line(fmt::format("# {} = {}", key, toml_string(option.value)));
        }
    }

    void write_mode() {
        const std::string setting = "mode = " + toml_string(name_of(reading_.mode));
        if (reading_.view.chosen.empty()) {
            paragraph("A game that is seen from above needs top-down.");
            line(setting);
            return;
        }
        paragraph("GUESS: " + reading_.view.chosen[0].evidence() + '.');
        guessed_line(setting);
        write_alternatives("mode", reading_.view.others);
    }

    // What the maps still lack of a role that every level needs.
    std::string lack_of(Role role) const {
        if (role == Role::solid && census_.without_ground > 0)
            return fmt::format("MISSING: nothing solid was found in {}.", count_of(census_.without_ground, "map"));
        if (role != Role::start && role != Role::goal) return "";
        const std::vector<std::string>& maps = role == Role::start ? census_.without_start : census_.without_goal;
        return maps.empty() ? "" : fmt::format("MISSING: no {} was found in {}.", name_of(role), first_few(maps));
    }

    void write_role(Role role) {
        const auto entry = reading_.roles.find(role);
        const Guess guess = entry == reading_.roles.end() ? Guess{} : entry->second;
        const std::vector<std::string> values = guess.values();
        const auto found = found_by_words(survey_, role);
        const std::string lack = lack_of(role), key = role_key(role);
        if (found.empty() && values.empty() && guess.others.empty() && lack.empty()) return;
        line("");
        for (const auto& [selector, count] : found)
            if (values.empty() || is_collision(role) || std::ranges::count(values, selector) > 0)
                comment(fmt::format("Taken as {}: {}, in {} of {}.", name_of(role), selector, count,
                                    count_of(survey_.sample.size(), "map")));
        for (const Option& option : guess.chosen)
            comment(fmt::format("GUESS{}: {}.", values.size() > 1 ? ' ' + option.value : "", option.evidence()));
        if (!values.empty())
            guessed_line(key + " = " + (values.size() == 1 ? toml_string(values[0]) : toml_list(values)));
        if (!lack.empty()) remark(lack);
        write_alternatives(key, guess.others);
        if (!lack.empty() && values.empty() && role == Role::start) line("# start = [2, 11]  # a column and a row");
    }

    void write_doors(const DoorGuess& doors) {
        paragraph("GUESS: " + doors.select.evidence() + ". Delete these lines if they are not doors.");
        guessed_line("doors.select = " + toml_string(doors.select.value));
        for (const auto& [key, value] :
             {std::pair{"map", &doors.map_property}, std::pair{"target", &doors.target_property},
              std::pair{"column", &doors.column_property}, std::pair{"row", &doors.row_property}})
            if (!value->empty()) line(fmt::format("doors.{}_property = {}", key, toml_string(*value)));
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

    void write_playtest(const Playtest& playtest) {
        if (playtest.levels == 0) return;
        remark(fmt::format("In short trials, tilec's default player finished {} of {}.", playtest.finished,
                           count_of(playtest.levels, "level")));
        if (playtest.weakest_jump)
            remark(fmt::format("The weakest jump found that finishes {} is {} {} high (jump_height = {}); {} needs it.",
                               playtest.unfinished.empty() ? "every level tried" : "the rest",
                               brief(*playtest.weakest_jump), playtest.weakest_jump == 1 ? "tile" : "tiles",
                               brief(*playtest.weakest_jump * playtest.tile_height), playtest.hardest));
        if (!playtest.unfinished.empty())
            remark(
                fmt::format("No route was found in {}, with jumps of up to {} tiles: a guess is wrong, the player has "
                            "other moves, or the level is impossible.",
                            first_few(playtest.unfinished), highest_trial_jump));
    }

    void write_main_player(const Playtest& playtest) {
        paragraph(
            "A verdict holds for this player, in pixels and seconds. These are tilec's defaults: put in your game's.");
        write_playtest(playtest);
        line("[player]");
        write_player(kinds_[0], "");
        if (kinds_[0].mode == Mode::platformer) line("# air_jumps = 1\n# wall_jump = true\n# drop_through = true");
    }

    void write_left_starts() {
        std::map<std::pair<int, int>, std::vector<std::string>> maps;
        for (const auto& [path, cell] : census_.left_starts) maps[{cell.x, cell.y}].push_back(path);
        if (maps.empty()) return;
        line("");
        remark("GUESS: nothing marks the start, so each is the first place to stand on from the left.");
        ++result_.guesses;
        for (const auto& [cell, paths] : maps)
            line(
                fmt::format("[[override]]\nmaps = {}\nstart = [{}, {}]", patterns_for(paths), cell.first, cell.second));
    }

    void write_overrides() {
        for (std::size_t i = 0; i < kinds_.size(); ++i) {
            if (i == 0 && kinds_[0].mode == reading_.mode) continue;
            paragraph("These have another mode or other tiles.");
            line("[[override]]\nmaps = " + patterns_for(kinds_[i].paths));
            if (kinds_[i].mode != reading_.mode) line("mode = " + toml_string(name_of(kinds_[i].mode)));
            write_player(kinds_[i], "player.");
        }
        write_left_starts();
        line("");
        if (census_.scenery.empty()) {
            line("# Menus and other maps that nobody plays:\n# [[override]]\n# maps = [\"menu*\"]\n# mode = "
                 "\"scenery\"");
            return;
        }
        remark(fmt::format("GUESS: nobody plays {}, with no start and no goal.", first_few(census_.scenery)));
        ++result_.guesses;
        line(fmt::format("[[override]]\nmaps = {}\nmode = \"scenery\"", patterns_for(census_.scenery)));
    }

    const Survey& survey_;
    const Reading& reading_;
    const Census& census_;
    std::vector<MapKind> kinds_;
    StarterSettings result_;
};

}  // namespace

StarterSettings starter_settings(Workspace& workspace, const Survey& survey) {
    const Reading reading = best_reading(survey);
    const Census census = take_census(workspace, survey, reading);
    return StarterWriter{survey, reading, census}.write(playtest(survey, reading));
}

}  // namespace tilec
