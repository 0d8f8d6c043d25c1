#include "smoke/attempt.hpp"

#include "smoke/prove.hpp"

namespace tilec {
namespace {

// The search turns back and forth where the direction does not matter, which in a picture looks as if it did.
void straighten(const World& world, const Body& start, Replay& replay, Budget& budget) {
    constexpr Keys sideways = key::left | key::right;
    for (std::size_t i = 1; i < replay.size() && !budget.exhausted(); ++i) {
        const Keys found = replay[i].keys;
        replay[i].keys = static_cast<Keys>((found & ~sideways) | (replay[i - 1].keys & sideways));
        if (replay[i].keys == found) continue;
        const Playback playback = play(world, start, replay, false);
        budget.spend(playback.frames);
        if (playback.fate != Fate::at_goal) replay[i].keys = found;
    }
}

// Without the frames after the goal is reached, which come from straightening.
Replay first_frames(const Replay& replay, std::int64_t frames) {
    Replay part;
    for (auto press = replay.begin(); frames > 0; frames -= press++->frames)
        append(part, press->keys, std::min(press->frames, frames));
    return part;
}

}  // namespace

Replay find_best_attempt(const Course& course, const Run& run) {
    if (!run.nearest) return {};
    // The middle half of the nearest body becomes the only goal.
    Level level = course.level;
    level.goals = {{.bounds = run.nearest->grown(-std::min(run.nearest->width, run.nearest->height) / 4)}};
    const World world = build_world(course.geometry, level, course.physics);
    Budget budget{course.smoke.budget / 20};
    Route route = prove(world, run.body, false, budget).route;
    if (route.verdict != Verdict::reached) return {};
    straighten(world, run.body, route.replay, budget);
    return first_frames(route.replay, play(world, run.body, route.replay, false).frames);
}

}  // namespace tilec
