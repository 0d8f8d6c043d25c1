#include "smoke/advice.hpp"

#include "base/text.hpp"
#include "smoke/barriers.hpp"

#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace tilec {
namespace {

Verdict try_weaker(const Course& course, const Player& player, const Marker& start, int jump_percent, int run_percent,
                   std::int64_t work) {
    PlayerSettings weaker = spelt_out(course.physics.player, player);
    *weaker.jump_speed *= 1 - jump_percent / 100.0;
    for (std::optional<double>* speed : {&weaker.air_jump_speed, &weaker.wall_jump_speed})
        if (*speed) **speed *= 1 - jump_percent / 100.0;
    *weaker.run_speed *= 1 - run_percent / 100.0;
    return run_trial(course, course.level, weaker, start, work).route.verdict;
}

}  // namespace

Verdict try_weaker(const Course& course, const Player& player, const Marker& start, int percent) {
    return try_weaker(course, player, start, percent, percent, course.smoke.budget);
}

Margin find_margin(const Course& course, const Player& player, const Marker& start, std::int64_t work_of_verdict) {
    // A weaker player's route is at least as hard to find, and each stage gets only a part of the budget.
    const std::int64_t work = std::min(std::max(trial_budget(course), 8 * work_of_verdict), course.smoke.budget);
    Margin margin;
    const auto weakest = [&](int jump_share, int run_share, int bad) {
        Verdict first_beyond = Verdict::unreachable;
        const int percent = bisect(0, bad, [&](int each) {
            const Verdict verdict = try_weaker(course, player, start, jump_share * each, run_share * each, work);
            if (verdict != Verdict::reached) first_beyond = verdict;
            return verdict == Verdict::reached;
        });
        margin.may_be_larger = margin.may_be_larger || first_beyond == Verdict::undecided;
        return percent;
    };
    constexpr int most = 90;
    margin.jump = weakest(1, 0, most + 1);
    margin.run = weakest(0, 1, most + 1);
    margin.both = weakest(1, 1, std::min(margin.jump, margin.run) + 1);
    return margin;
}

Repairs find_repairs(const Course& course, const World& world, const Marker& start, const Bound& bound) {
    struct Change {
        std::string_view name;
        std::optional<double> PlayerSettings::*setting;
        double furthest;  // As a factor.
    };
    constexpr std::array changes{
        Change{"jump_speed", &PlayerSettings::jump_speed, 2}, Change{"run_speed", &PlayerSettings::run_speed, 2},
        Change{"width", &PlayerSettings::width, 0.5}, Change{"height", &PlayerSettings::height, 0.5}};

    const BarrierFinder finder{course, world, start, bound};
    std::optional<Obstacle> obstacle = finder.gate();
    Repairs repairs;
    for (const Change& change : std::span{changes}.subspan(world.has_gravity() ? 0 : 2)) {
        PlayerSettings player = spelt_out(course.physics.player, world.player);
        const double now = *(player.*change.setting);
        std::optional<Trial> best;
        const auto works = [&](int value) {
            player.*change.setting = value;
            Trial trial = run_trial(course, course.level, player, start, trial_budget(course));
            const bool found = trial.passes();
            if (found) best = std::move(trial);
            return found;
        };
        const bool is_stronger = change.furthest > 1;
        const int furthest = static_cast<int>(std::ceil(now * change.furthest));
        if (!works(furthest)) continue;
        const int value = bisect(furthest, static_cast<int>(is_stronger ? std::floor(now) : std::ceil(now)), works);
        repairs.sentences.push_back(fmt::format("reachable with {} {} (it is {})", change.name, value, brief(now)));
        if (!obstacle) obstacle = is_stronger ? finder.ledge_or_gap(*best) : finder.tight_place(*best);
    }
    if (!obstacle) obstacle = finder.hazard();
    if (!obstacle && world.has_gravity()) obstacle = finder.stepping_stones();
    if (!obstacle) obstacle = finder.wall();
    // A designer would rather change the map than the player, so that comes first.
    if (obstacle) {
        repairs.sentences.insert(repairs.sentences.begin(), std::move(obstacle->text));
        repairs.barrier = obstacle->place;
    }
    return repairs;
}

JumpSize measure_jump(const Player& player) {
    Length vy = -player.jumps.ground, frames = player.jumps.hold_frames, y = vy * frames, top = y;
    do {
        vy = std::min(vy + (vy < 0 ? player.gravity : player.fall_gravity), player.max_fall);
        // At the top speed of falling, the rest of the way is one division.
        const Length steps = vy == player.max_fall ? -y / vy + 1 : 1;
        y += vy * steps;
        frames += steps;
        top = std::min(top, y);
    } while (y <= 0);
    return {player.pixels(-top), player.pixels(player.run) * static_cast<double>(frames)};
}

}  // namespace tilec
