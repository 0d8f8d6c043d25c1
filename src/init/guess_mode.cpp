#include "base/text.hpp"
#include "init/guesses.hpp"
#include "init/terrain.hpp"

#include <algorithm>

namespace tilec {
namespace {

// Each different word counts once, however many names have it.
void add_view_words(const Survey& survey, Topic topic, Option& option) {
    constexpr std::size_t most_words = 3;
    std::set<std::string_view> seen;
    for (const Group& group : survey.groups) {

        if (const Hint hint = hint_in(group.name, topic);
            hint && seen.size() < most_words && seen.insert(hint.word).second)
            option.add_word(hint);
    }
}

// Gravity is the one thing that makes up differ from down.
void add_prop_clues(const Survey& survey, const std::vector<Level>& levels, Option& side, Option& above) {
    std::size_t props = 0, floors = 0, ceilings = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const SampleMap::Prop& prop : survey.sample[i].props) {
            const Stance stance = stance_of(levels[i], prop.box);
            if (!stance.is_buried) ++props;
            if (stance.has_floor != stance.has_ceiling) ++(stance.has_floor ? floors : ceilings);
        }
    }
    side.add(Clue::over_floor, floors, props);
    above.add(Clue::under_ceiling, ceilings, props);
}

// Compares the ground in the top quarter of the map with that in the bottom quarter.
std::optional<Clue> balance_of_ground(const Level& level) {
    const int quarter = std::max(level.area.height / 4, 1);
    std::size_t top = 0, bottom = 0;
    level.collision.cells.for_each([&](Cell cell, Coverage) {
        if (cell.y < level.area.y + quarter) ++top;
        if (cell.y >= level.area.bottom() - quarter) ++bottom;
    });
    if (bottom > 3 * top) return Clue::open_above;
    return top > 0 && top >= bottom ? std::optional{Clue::closed_above} : std::nullopt;
}

bool is_covered_by_floor(const Survey& survey, std::size_t map) {
    constexpr double most_cells = 0.7;
    return std::ranges::any_of(survey.groups, [&](const Group& group) {
        if (group.kind != Group::Kind::tile_layer) return false;
        const auto cells = static_cast<double>(survey.sample[map].map.area().count());
        const Hint word = hint_in(group.name, Topic::floor);
        return static_cast<double>(group.in[map].count) > most_cells * cells &&
               !hint_in(group.name, Topic::decoration) &&
               (word.word == "ground" || word.word == "floor" || word.word == "terrain");
    });
}

}  // namespace

void guess_mode(const Survey& survey, Reading& reading) {
    const std::vector<Level> levels = reading.levels_of(survey);
    std::map<Clue, std::size_t> maps;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Level& level = levels[i];

        if (level.geometry.orientation != Orientation::orthogonal) {
            ++maps[Clue::not_orthogonal];
            continue;
        }
        if (const auto clue = balance_of_ground(level)) ++maps[*clue];
        if (level.area.width >= 2 * level.area.height) ++maps[Clue::long_map];
        if (is_covered_by_floor(survey, i)) ++maps[Clue::covered_by_floor];
    }

    Option side{std::string{name_of(Mode::platformer)}}, above{std::string{name_of(Mode::top_down)}};
    add_prop_clues(survey, levels, side, above);
    for (const Clue clue : {Clue::open_above, Clue::long_map}) side.add(clue, maps[clue], levels.size());
    for (const Clue clue : {Clue::closed_above, Clue::covered_by_floor}) above.add(clue, maps[clue], levels.size());
    // A few such maps get an override instead.
    if (2 * maps[Clue::not_orthogonal] > levels.size())
        above.add(Clue::not_orthogonal, maps[Clue::not_orthogonal], levels.size());
    add_view_words(survey, Topic::side_view, side);
    add_view_words(survey, Topic::top_view, above);

    // A platformer that is taken for top-down passes when it should not, so that needs a clear lead.
    constexpr double lead = 1.5;
    reading.mode = above.score() > side.score() + lead ? Mode::top_down : Mode::platformer;
    reading.view = reading.mode == Mode::top_down ? Guess{{above}, {side}} : Guess{{side}, {above}};
}

}  // namespace tilec
