#include "init/guesses.hpp"
#include "init/terrain.hpp"

#include <algorithm>
#include <cmath>

namespace tilec {
namespace {

constexpr double least_for_marker = 5;  // Points.
constexpr double least_to_mention = 3;
constexpr std::size_t few_places = 3;
constexpr double beside = 2;  // In tiles.

// A door or a flagpole may be several tiles, so boxes that touch make one place.
std::vector<Rect> places_of(const Group::InMap& members) {
    std::vector<Rect> places;
    for (Rect box : members.boxes) {
        std::erase_if(places, [&](const Rect& place) {
            if (!place.touches(box)) return false;
            box = bounds_of(std::array{Point{box.x, box.y}, Point{box.right(), box.bottom()}, Point{place.x, place.y},
                                       Point{place.right(), place.bottom()}});
            return true;
        });
        places.push_back(box);
    }
    return places;
}

bool is_start_of(const Level& level, const Rect& box) {
    return std::ranges::count(level.starts, box, &Marker::bounds) > 0;
}

// The clues that hold for the group in one map.
std::vector<Clue> marker_clues(const Group& group, Group::InMap members, const Level& level, Role role) {
    constexpr std::size_t most_tiles = 10;
    std::erase_if(members.boxes, [&](const Rect& box) { return role == Role::goal && is_start_of(level, box); });
    const std::vector<Rect> places = places_of(members);
    if (places.empty()) return {};
    std::vector<Clue> clues{Clue::present};
    if (places.size() > few_places || members.count > most_tiles) clues.push_back(Clue::many);
    else if (places.size() == 1) clues.push_back(Clue::single);
    if (group.kind == Group::Kind::tile) clues.push_back(Clue::unnamed_tile);

    const Rect& place = places.front();
    const Rect map = level.geometry.bounds(level.area);
    const Stance stance = stance_of(level, place);
    if (stance.has_floor && level.mode == Mode::platformer) clues.push_back(Clue::on_ground);
    if (stance.is_buried) clues.push_back(Clue::buried);
    if (role == Role::start && place.right() < map.x + map.width / 4) clues.push_back(Clue::at_left);
    if (role == Role::start || level.starts.empty()) return clues;

    const Rect& start = level.starts.front().bounds;
    const auto is_far = [&](const Rect& each) {
        const Point way = each.centre() - start.centre();
        return std::abs(way.x) > map.width / 2 || std::abs(way.y) > map.height / 2;
    };
    const auto is_beside = [&](const Rect& each) {
        return each.touches(start.grown(beside * level.geometry.tile_width));
    };
    if (std::ranges::all_of(places, is_beside)) clues.push_back(Clue::beside_start);
    else if (std::ranges::all_of(places, is_far)) clues.push_back(Clue::far_from_start);
    return clues;
}

Option marker_option(const Group& group, const std::vector<Level>& levels, const Reading& reading, Role role) {
    const bool is_start = role == Role::start;
    const bool is_door = !is_start && reading.doors && group.selector == reading.doors->doors.selector;
    Option option{group.selector, &group};
    const Hint word = strict_hint_in(group.name, is_start ? Topic::start : Topic::goal),
               opposite = hint_in(group.name, is_start ? Topic::goal : Topic::start);
    option.add_word(word);
    if (opposite.points > word.points) option.add_word_against(opposite);
    for (const Topic topic :
         {Topic::actor, Topic::hazard, Topic::decoration, Topic::mover, Topic::spring, Topic::ladder})
        option.add_word_against(hint_in(group.name, topic));
    if (!word)
        for (const Topic topic : {Topic::wall, Topic::floor}) option.add_word_against(hint_in(group.name, topic));
    // A weak word, such as "spawn", takes its meaning from its layer.
    if (word.points < least_for_marker && group.name != group.layer_name)
        for (const Topic topic : {Topic::actor, Topic::hazard, Topic::decoration})
            option.add_word_against(hint_in(group.layer_name, topic));

    std::map<Clue, std::size_t> maps;
    bool holds_start = false;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const Clue clue : marker_clues(group, group.in[i], levels[i], role))
            ++maps[is_door && clue == Clue::present ? Clue::leads_to_map : clue];
        for (const Rect& box : group.in[i].boxes) holds_start = holds_start || is_start_of(levels[i], box);
    }
    if (is_door) maps.erase(Clue::many);
    maps[Clue::absent] = levels.size() - group.map_count();
    for (const auto& [clue, count] : maps) {
        const bool is_of_all_maps =
            clue == Clue::present || clue == Clue::absent || clue == Clue::single || clue == Clue::leads_to_map;
        option.add(clue, count, is_of_all_maps ? levels.size() : group.map_count());
    }
    if (!is_start && holds_start) {
        if (!maps.contains(is_door ? Clue::leads_to_map : Clue::present)) return {};
        for (const Option& start : reading.roles.at(Role::start).chosen) option.value += " & !" + start.value;
        if (option.value == group.selector) return {};
    }
    return option;
}

// The edge is nearly always easier to reach than a marked goal, so it must not win a trial against one.
Option right_edge_option(const std::vector<Level>& levels, const std::vector<Option>& rivals) {
    std::size_t long_maps = 0, open = 0;
    for (const Level& level : levels) {
        if (2 * level.area.width >= 3 * level.area.height) ++long_maps;
        if (can_stand_at_right_edge(level)) ++open;
    }
    Option option{std::string{right_edge}};
    option.add(Clue::long_map, long_maps, levels.size());
    option.add(Clue::open_at_right, open, levels.size());
    std::size_t marked = 0;
    for (const Option& rival : rivals)
        if (rival.score() >= least_for_marker && hint_in(rival.group->name, Topic::goal))
            marked = std::max(marked, rival.group->map_count());
    option.add(Clue::goal_is_marked, marked, levels.size());
    return option;
}

bool is_same_thing(const Option& a, const Option& b) {
    return a.group && b.group &&
           std::ranges::equal(a.group->in, b.group->in, {}, &Group::InMap::boxes, &Group::InMap::boxes);
}

}  // namespace

std::vector<Option> rank_markers(const Survey& survey, const Reading& reading, Role role) {
    constexpr std::size_t most_options = 8;
    const std::vector<Level> levels = reading.levels_of(survey);
    std::vector<Option> options;
    if (role == Role::goal && reading.doors)
        options.push_back(marker_option(reading.doors->doors, levels, reading, role));
    for (const Group& group : survey.groups)
        if (group.kind != Group::Kind::tile || (group.map_count() > 1 && group.map_count() == levels.size()))
            options.push_back(marker_option(group, levels, reading, role));
    if (role == Role::goal && reading.mode == Mode::platformer) options.push_back(right_edge_option(levels, options));
    rank_options(options);

    std::vector<Option> distinct;
    for (Option& option : options)
        if (option.score() >= least_to_mention && distinct.size() < most_options &&
            std::ranges::none_of(distinct, [&](const Option& better) { return is_same_thing(better, option); }))
            distinct.push_back(std::move(option));
    return distinct;
}

void choose_marker(const Survey& survey, std::vector<Option> ranked, Role role, Reading& reading) {
    Guess& guess = reading.roles[role] = {};
    const auto has_by_words = [&](const SampleMap& sample) {
        return std::ranges::count(sample.matches, role, &RoleMatch::role) > 0;
    };
    // A guess does not overrule tilec's words where the project uses them.
    const bool is_known = 2 * std::ranges::count_if(survey.sample, has_by_words) >= std::ssize(survey.sample);
    std::vector<bool> covered;
    for (const SampleMap& sample : survey.sample) covered.push_back(is_known && has_by_words(sample));
    if (is_known) keep_common_words(survey, role, guess);

    for (Option& option : ranked) {
        if (is_known && option.group && is_found_by_words(survey, role, *option.group)) continue;
        const auto is_in = [&](std::size_t map) { return !option.group || option.group->in[map].count > 0; };
        const bool is_named =
            option.group && hint_in(option.group->name, role == Role::start ? Topic::start : Topic::goal);
        bool fits = option.score() >= least_for_marker && (is_named || std::ranges::count(covered, true) == 0);
        for (std::size_t i = 0; i < covered.size(); ++i) fits = fits && !(covered[i] && is_in(i));
        for (std::size_t i = 0; i < covered.size(); ++i) covered[i] = covered[i] || (fits && is_in(i));
        (fits ? guess.chosen : guess.others).push_back(std::move(option));
    }
    if (is_known && guess.chosen.empty()) guess.others.clear();
    if (role == Role::start)
        reading.starts_at_left = std::ranges::count(covered, true) == 0 && reading.mode == Mode::platformer &&
                                 !(reading.doors && reading.doors->names_arrivals());
}

}  // namespace tilec
