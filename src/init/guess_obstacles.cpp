#include "init/guesses.hpp"

#include <algorithm>

namespace tilec {
namespace {

// Whether all that `part` selects is selected by `whole` too, as far as the survey recorded it.
bool is_part_of(const Group& part, const Group& whole) {
    return std::ranges::equal(part.in, whole.in, [](const Group::InMap& few, const Group::InMap& many) {
        return std::ranges::all_of(few.boxes, [&](const Rect& box) { return std::ranges::count(many.boxes, box) > 0; });
    });
}

Guess guess_by_word(const Survey& survey, Role role, Topic topic) {
    std::vector<const Group*> taken, named;
    for (const Group& group : survey.groups)
        if (hint_in(group.name, topic)) (is_found_by_words(survey, role, group) ? taken : named).push_back(&group);
    // The widest first, so that its parts need no mention.
    std::ranges::stable_sort(named, std::greater{}, &Group::member_count);

    Guess guess;
    keep_common_words(survey, role, guess);
    for (const Group* group : named) {
        if (std::ranges::any_of(taken, [&](const Group* other) { return is_part_of(*group, *other); })) continue;
        Option option{group->selector, group};
        option.add_word(hint_in(group->name, topic));
        option.add(Clue::present, group->map_count(), survey.sample.size());
        const std::string names = group->name + ' ' + group->layer_name;
        Hint against = hint_in(names, Topic::decoration);
        // What moves is not where the map has it.
        if (!against && is_collision(role)) against = hint_in(names, Topic::mover);
        option.add_word_against(against);
        (is_collision(role) && !against ? guess.chosen : guess.others).push_back(std::move(option));
        if (!against) taken.push_back(group);
    }
    rank_options(guess.others);
    return guess;
}

}  // namespace

void guess_obstacles(const Survey& survey, Reading& reading) {
    reading.roles[Role::hazard] = guess_by_word(survey, Role::hazard, Topic::hazard);
    if (reading.mode != Mode::platformer) return;
    reading.roles[Role::ladder] = guess_by_word(survey, Role::ladder, Topic::ladder);
    reading.roles[Role::spring] = guess_by_word(survey, Role::spring, Topic::spring);
    reading.roles[Role::moving_platform] = guess_by_word(survey, Role::moving_platform, Topic::mover);
}

}  // namespace tilec
