#include "smoke/smoke.hpp"

#include "smoke/advice.hpp"

namespace tilec {
namespace {

void describe_reach(const World& world, const Reach& reach, Depth depth, Run& run) {
    const Player& player = world.player;
    run.goals = reach.goals;
    run.coins = reach.coins;
    if (world.top_down && reach.way_off)
        run.way_off = player.pixels(world.box_of({reach.way_off->left, reach.way_off->top})
                                        .intersected(world.bounds.grown(world.tile, world.tile)));
    if (run.verdict != Verdict::reached && reach.nearest) {
        run.nearest = player.pixels(reach.nearest->body);
        run.distance = reach.nearest->distance / static_cast<double>(player.pixel);
    }
    if (depth < Depth::picture) return;
    run.region.reserve(reach.traces.size());
    for (const Reach::Trace& trace : reach.traces) run.region.push_back(player.pixels(world.covered(trace.places)));
}

Run test(const Course& course, const World& world, const Marker& start, Depth depth) {
    const bool needs_coins = course.smoke.collect_coins;
    Run run{.start = start.cell, .line = start.line, .body = place_body(world, start).body};
    run.goals.assign(world.goals.size(), true);
    run.coins.assign(world.coins.size(), true);
    Budget budget{course.smoke.budget};
    Proof proof = prove(world, run.body, needs_coins, budget);
    run.verdict = proof.route.verdict;
    const bool is_walled_off =
        run.verdict == Verdict::unreachable && !proof.reach->knows_keys && !proof.reach->touches_goal();
    if (depth != Depth::verdict) sharpen(proof, world, run.body, budget);
    if (proof.reach) describe_reach(world, *proof.reach, depth, run);

    if (run.verdict != Verdict::reached) {
        // Where the bound touches the goal, it is the search that knows how near a real body comes.
        if (run.distance == 0 && !proof.route.replay.empty()) {
            const Approach approach = approach_of(world, proof.route.end);
            run.nearest = world.player.pixels(approach.body);
            run.distance = approach.distance / static_cast<double>(world.player.pixel);
        }
        if (depth >= Depth::picture && run.verdict == Verdict::unreachable)
            run.repairs = find_repairs(course, world, start, *proof.reach);
        if (depth != Depth::verdict && is_walled_off && run.repairs.empty() && !world.top_down)
            run.repairs = {"no jump would help: the goal is walled off"};
        return run;
    }
    run.replay = std::move(proof.route.replay);
    if (auto lock = find_soft_lock(world, run.body, *proof.reach, needs_coins, budget))
        run.soft_lock = {world.player.pixels(world.box_of(lock->end)), std::move(lock->replay)};
    run.lacks_margin = course.smoke.margin > 0 && !passes_weakened(course, world.player, start, course.smoke.margin);
    if (depth == Depth::detail && !world.top_down) run.margin = find_margin(course, world.player, start);
    return run;
}

}  // namespace

std::optional<Run> smoke_test(const Course& course, const World& world, const Marker& start, Depth depth) {
    if (!course.level.starts_are_arrivals) return test(course, world, start, depth);

    // The door that the player came in by is no way forward.
    Level others = course.level;
    const Rect arrival = world.player.pixels(world.box_of(place_body(world, start).body).grown(world.tile, world.tile));
    std::erase_if(others.goals, [&](const Marker& goal) { return goal.bounds.touches(arrival); });
    if (others.goals.empty()) return std::nullopt;
    Run run = test({course.geometry, others, course.physics, course.smoke},
                   build_world(course.geometry, others, course.physics), start, depth);
    run.goals.assign(world.goals.size(), true);
    return run;
}

}  // namespace tilec
