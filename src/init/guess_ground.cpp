#include "base/parallel.hpp"
#include "base/text.hpp"
#include "init/guesses.hpp"
#include "init/terrain.hpp"

#include <algorithm>

namespace tilec {
namespace {

constexpr std::size_t most_grounds = 16;  // Each is derived for the whole sample.
constexpr double least_for_ground = 2;    // Points for the first choice in a map,
constexpr double least_for_more = 4;      // and for one more beside it.
constexpr double nearly_full = 0.85;      // The share of a map's cells.

Hint ground_word(const Group& group, Mode mode) {
    // A layer of "ground tiles 2" is ground, but a flag such as requireOnGround is about something else.
    const auto hint_on = [&](Topic topic) {
        return group.kind == Group::Kind::label ? strict_hint_in(group.name, topic) : hint_in(group.name, topic);
    };
    const Hint wall = hint_on(Topic::wall);
    if (mode != Mode::platformer) return wall;
    return std::max({wall, hint_on(Topic::floor), hint_on(Topic::ledge)},
                    [](Hint a, Hint b) { return a.points < b.points; });
}

std::size_t maps_with_bare_shapes(const Group& group) {
    return static_cast<std::size_t>(
        std::ranges::count_if(group.in, [](const Group::InMap& here) { return 2 * here.bare_shapes > here.count; }));
}

std::size_t maps_with_no_other_tiles(const Survey& survey, const Group& group) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < group.in.size() && group.kind == Group::Kind::tile_layer; ++i) {
        const auto is_here = [&](const Group& each) { return each.kind == group.kind && each.in[i].count > 0; };
        if (is_here(group) && std::ranges::count_if(survey.groups, is_here) == 1) ++count;
    }
    return count;
}

// Shapes on tiles do not count here: tilesets often have them on a few tiles only.
bool words_find_ground(const Survey& survey) {
    const auto has_ground = [](const SampleMap& sample) {
        return std::ranges::any_of(sample.matches, [](const RoleMatch& match) {
            return match.role == Role::solid && match.selector.find(':') != std::string::npos;
        });
    };
    return 2 * std::ranges::count_if(survey.sample, has_ground) >= std::ssize(survey.sample);
}

// The levels in which the group, and nothing else, is solid.
std::vector<Level> levels_of_group(const Survey& survey, const Group& group) {
    LevelSettings settings;
    settings.only = {Selector{group.selector}};
    settings.roles[static_cast<std::size_t>(Role::solid)].selectors = settings.only;
    std::vector<Level> levels(survey.sample.size());
    parallel_for(levels.size(), [&](std::size_t i) {
        if (group.in[i].count > 0) levels[i] = level_or_nothing(survey.sample[i].map, settings);
    });
    return levels;
}

Option ground_by_words(const Survey& survey, const Group& group, Mode mode) {
    Option option{group.selector, &group};
    const Hint word = ground_word(group, mode);
    option.add_word(word);
    for (const Topic topic :
         {Topic::decoration, Topic::actor, Topic::hazard, Topic::ladder, Topic::mover, Topic::start, Topic::goal})
        option.add_word_against(hint_in(group.name, topic));
    if (mode == Mode::top_down && !word) option.add_word_against(hint_in(group.name, Topic::floor));
    for (const Topic topic : {Topic::decoration, Topic::mover})
        if (group.kind == Group::Kind::label) option.add_word_against(hint_in(group.layer_name, topic));
    option.add(Clue::present, group.map_count(), survey.sample.size());
    option.add(Clue::absent, survey.sample.size() - group.map_count(), survey.sample.size());
    option.add(Clue::only_layer, maps_with_no_other_tiles(survey, group), group.map_count());
    option.add(Clue::bare_shapes, maps_with_bare_shapes(group), group.map_count());
    return option;
}

void add_ground_geometry(const Survey& survey, Mode mode, Option& option) {
    const Selector selector{option.value};
    const std::vector<Level> levels = levels_of_group(survey, *option.group);
    std::size_t props = 0, carried = 0, buried = 0, filled = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (option.group->in[i].count == 0) continue;
        const Level& level = levels[i];
        if (static_cast<double>(count_ground(level)) > nearly_full * static_cast<double>(level.area.count())) ++filled;
        for (const SampleMap::Prop& prop : survey.sample[i].props) {
            if (selector.matches(prop.subject)) continue;
            const Stance stance = stance_of(level, prop.box);
            ++props;
            if (stance.has_floor) ++carried;
            if (stance.is_buried) ++buried;
        }
    }
    if (mode == Mode::platformer) option.add(Clue::carries_props, carried, props);
    option.add(Clue::buries_props, buried, props);
    option.add(Clue::fills_map, filled, option.group->map_count());
}

struct Addition {
    std::size_t cells = 0, fresh = 0;  // Of ground, and those that were not ground before.
    std::size_t thin = 0;              // Those with nothing under them.
    bool is_alone = true;              // The maps that have it had no ground.
};

Addition addition_of(const Survey& survey, const Group& group, const std::vector<Level>& before) {
    Addition addition;
    const std::vector<Level> levels = levels_of_group(survey, group);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (group.in[i].count > 0 && count_ground(before[i]) > 0) addition.is_alone = false;
        levels[i].collision.cells.for_each([&](Cell cell, Coverage) {
            if (!is_ground_at(levels[i], cell)) return;
            ++addition.cells;
            if (!is_ground_at(before[i], cell)) ++addition.fresh;
            if (!is_ground_at(levels[i], {cell.x, cell.y + 1})) ++addition.thin;
        });
    }
    return addition;
}

// Whether `tilec check` would ask what the group is.
bool is_ambiguous(const Survey& survey, const Group& group) {
    return std::ranges::any_of(survey.sample, [&](const SampleMap& sample) {
        return std::ranges::any_of(sample.candidates, [&](const Candidate& candidate) {
            return is_collision(candidate.roles[0]) && equal_ignoring_case(candidate.selector, group.selector);
        });
    });
}

bool may_be_ground(const Group& group, Mode mode) {
    if (ground_word(group, mode)) return true;
    return group.kind == Group::Kind::tile_layer
               ? mode == Mode::platformer
               : group.kind == Group::Kind::object_layer && maps_with_bare_shapes(group) > 0;
}

}  // namespace

std::vector<Option> rank_ground(const Survey& survey, Mode mode) {
    const bool is_known = words_find_ground(survey);
    std::vector<Option> options;
    for (const Group& group : survey.groups)
        if (may_be_ground(group, mode) && (!is_known || is_ambiguous(survey, group)))
            options.push_back(ground_by_words(survey, group, mode));
    rank_options(options);
    options.resize(std::min(options.size(), most_grounds));
    for (Option& option : options) add_ground_geometry(survey, mode, option);
    rank_options(options);
    return options;
}

void choose_ground(const Survey& survey, std::vector<Option> ranked, Reading& reading) {
    Guess& solid = reading.roles[Role::solid] = {};
    Guess& one_way = reading.roles[Role::platform] = {};
    keep_common_words(survey, Role::solid, solid);
    keep_common_words(survey, Role::platform, one_way);
    bool needs_first = !words_find_ground(survey);
    std::vector<Level> levels = reading.levels_of(survey);
    for (Option& option : ranked) {
        const Group& group = *option.group;
        const Addition addition = addition_of(survey, group, levels);
        const bool is_first = needs_first || addition.is_alone;
        // A layer that lies over the ground is only its picture.
        const bool is_more = ground_word(group, reading.mode).points >= least_for_more &&
                             option.score() >= least_for_more && 2 * addition.fresh > addition.cells;
        if (!is_more && !(is_first && option.score() >= least_for_ground)) {
            if (option.score() >= (needs_first ? 0 : least_for_ground)) solid.others.push_back(std::move(option));
            continue;
        }
        needs_first = false;
        if (!is_first && hint_in(group.name, Topic::ledge) && 2 * addition.thin > addition.cells) {
            solid.others.push_back(option);
            option.add(Clue::thin, addition.thin, addition.cells);
            one_way.chosen.push_back(std::move(option));
        } else {
            solid.chosen.push_back(std::move(option));
        }
        levels = reading.levels_of(survey);
    }
}

}  // namespace tilec
