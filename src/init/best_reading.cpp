#include "init/guesses.hpp"
#include "init/trials.hpp"

#include <algorithm>

namespace tilec {
namespace {

// Trials decide only between options that words and geometry leave close: that a level passes is weak evidence.
// `choose(ranked, reading)` takes the first of the options.
template <class Choose>
void settle_by_trial(const Survey& survey, std::vector<Option> ranked, Reading& reading, Choose&& choose) {
    constexpr std::size_t most_tried = 3;
    constexpr double close = 1.5;  // Points.
    std::size_t rivals = 0;
    while (rivals < std::min(ranked.size(), most_tried) && ranked[rivals].score() > ranked[0].score() - close) ++rivals;
    const std::vector<Option> untried = ranked;
    for (std::size_t i = 0; rivals > 1 && i < rivals; ++i) {
        Reading rival = reading;
        if (choose({untried[i]}, rival)) add_trial(survey, rival, ranked[i]);
    }
    rank_options(ranked);
    choose(std::move(ranked), reading);
}

}  // namespace

Reading best_reading(const Survey& survey) {
    Reading reading{.doors = guess_doors(survey)};
    if (survey.sample.empty()) return reading;
    // Each returns whether any option was good enough.
    const auto ground = [&](std::vector<Option> ranked, Reading& target) {
        choose_ground(survey, std::move(ranked), target);
        return !target.roles[Role::solid].chosen.empty();
    };
    const auto marker = [&](Role role) {
        return [&survey, role](std::vector<Option> ranked, Reading& target) {
            choose_marker(survey, std::move(ranked), role, target);
            return !target.roles[role].chosen.empty();
        };
    };

    const std::vector<Option> grounds = rank_ground(survey, Mode::platformer);
    ground(grounds, reading);
    guess_mode(survey, reading);
    if (reading.mode == Mode::top_down) ground(rank_ground(survey, Mode::top_down), reading);
    guess_obstacles(survey, reading);

    const std::vector<Option> starts = rank_markers(survey, reading, Role::start);
    marker(Role::start)(starts, reading);
    settle_by_trial(survey, rank_markers(survey, reading, Role::goal), reading, marker(Role::goal));
    // Seen from above, fewer walls always pass more easily, so a trial would prove nothing.
    if (reading.mode == Mode::platformer) settle_by_trial(survey, grounds, reading, ground);
    return reading;
}

}  // namespace tilec
