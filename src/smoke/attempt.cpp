#include "smoke/attempt.hpp"

#include "smoke/prove.hpp"
#include "smoke/shortcuts.hpp"

#include <cmath>

namespace tilec {
namespace {

// Holds the last buttons a little longer, and then cuts the replay where the body is most nearly at `target`.
Replay ending_at(const World& world, const Body& start, Replay replay, Point target) {
    replay.back().frames += world.player.fps;
    std::int64_t frame = 0, frames = 0;
    double least = HUGE_VAL;
    play(world, start, replay, false, [&](const Body& body) {
        const Point away = world.player.pixels(world.box_of(body)).centre() - target;
        const double distance = away.x * away.x + away.y * away.y;
        ++frame;
        if (distance < least) frames = frame;
        least = std::min(least, distance);
    });
    return first_frames(replay, frames);
}

}  // namespace

Replay find_best_attempt(const Course& course, const World& world, const Run& run) {
    if (!run.nearest) return {};
    // The middle half of the nearest body becomes the only goal.
    Level level = course.level;
    level.goals = {{.bounds = run.nearest->grown(-std::min(run.nearest->width, run.nearest->height) / 4)}};
    const World easier = build_world(level, course.physics);
    Budget budget{course.smoke.budget / 20};
    Route route = prove({easier, run.body}, budget).route;
    if (route.verdict != Verdict::reached || route.replay.empty()) return {};
    return ending_at(world, run.body, with_shortcuts({easier, run.body}, route.replay, {}), run.nearest->centre());
}

}  // namespace tilec
