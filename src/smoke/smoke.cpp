#include "smoke/smoke.hpp"

#include "smoke/advice.hpp"
#include "smoke/prove.hpp"
#include "smoke/shortcuts.hpp"
#include "smoke/soft_lock.hpp"

namespace tilec {
namespace {

// A goal of several tiles ends the run at its first tile, so goals that touch each other count as one.
std::vector<bool> with_neighbours(const World& world, std::vector<bool> goals) {
    std::vector<std::size_t> open;
    for (std::size_t goal = 0; goal < goals.size(); ++goal)
        if (goals[goal]) open.push_back(goal);
    for (std::size_t next = 0; next < open.size() && open.size() < goals.size(); ++next) {
        world.goal_pieces.for_each(world.goals[open[next]].grown(1, 1), 0, [&](const Piece& piece) {
            if (!goals[piece.index]) open.push_back(piece.index);
            goals[piece.index] = true;
        });
    }
    return goals;
}

void describe_bound(const World& world, const Bound& bound, Depth depth, Run& run) {
    const Player& player = world.player;
    run.goals = with_neighbours(world, bound.goals);
    run.coins = bound.coins;
    if (!world.has_gravity() && bound.way_off)
        run.way_off = player.pixels(world.box_of({bound.way_off->left, bound.way_off->top})
                                        .intersected(world.bounds.grown(world.tile, world.tile)));
    if (depth == Depth::verdict) return;
    run.region.reserve(bound.traces.size());
    for (const Bound::Trace& trace : bound.traces) run.region.push_back(player.pixels(world.covered(trace.positions)));
}

void describe_nearest(const World& world, const Proof& proof, Run& run) {
    // Where the bound touches a goal, only the search knows how near a real body comes.
    run.is_nearest_proved = proof.bound && !proof.bound->touches_goal();
    const auto approach = run.is_nearest_proved        ? proof.bound->nearest
                          : proof.route.replay.empty() ? std::nullopt
                                                       : approach_of(world, proof.route.end);
    if (!approach) return;
    run.nearest = world.player.pixels(approach->body);
    run.distance = approach->distance / static_cast<double>(world.player.pixel);
}

void explain_failure(const Course& course, const Task& task, const Marker& start, Depth depth, Proof proof,
                     Budget& budget, Run& run) {
    const World& world = task.world;
    const bool is_unreachable = run.verdict == Verdict::unreachable;
    if (is_unreachable && !task.ends_at_any_goal() && proof.bound->touches_goal()) {
        World needing_nothing = world;
        needing_nothing.plain_coins = world.coins.size();
        Proof without_coins = prove({needing_nothing, task.start}, budget);
        run.lacks_only_coins = without_coins.route.verdict == Verdict::reached;
        if (without_coins.route.verdict == Verdict::unreachable) proof = std::move(without_coins);
    }
    const bool is_walled_off = is_unreachable && !proof.bound->is_sweep && !proof.bound->touches_goal();
    tighten_for_distance(proof, task, world.player.pixel, budget);
    if (proof.bound) describe_bound(world, *proof.bound, depth, run);
    describe_nearest(world, proof, run);
    run.starts_in_hazard = std::ranges::any_of(world.pieces.find(world.box_of(task.start)), &Piece::kills);

    if (!is_unreachable || depth == Depth::verdict) return;
    run.has_advice = true;
    if (proof.bound->is_sweep) tighten_for_distance(proof, task, 0, budget);
    auto [sentences, barrier] = find_repairs(course, world, start, *proof.bound);
    run.repairs = std::move(sentences);
    run.barrier = barrier;
    if (is_walled_off && run.repairs.size() == (barrier ? 1 : 0) && world.has_gravity())
        run.repairs.emplace_back("no jump would help: the goal is walled off");
}

void find_warnings(const Task& task, Depth depth, Proof& proof, Budget& budget, Run& run) {
    run.gave_up_on_coins = !tighten_for_warnings(proof, task, budget);
    // A finer bound may leave out the places that the search could not get to.
    Route lock = find_soft_lock(task, *proof.bound, budget);
    while (lock.verdict == Verdict::undecided && refine(proof, task, budget))
        lock = find_soft_lock(task, *proof.bound, budget);
    run.gave_up_on_soft_locks =
        lock.verdict != Verdict::reached && (run.gave_up_on_coins || lock.verdict == Verdict::undecided);
    if (lock.verdict == Verdict::reached)
        run.soft_lock = {task.world.player.pixels(task.world.box_of(lock.end)), std::move(lock.replay)};
    describe_bound(task.world, *proof.bound, depth, run);
}

Run run_from(const Course& course, const World& world, const Marker& start, Depth depth) {
    const Task task{world, place_body(world, start).body, course.smoke.collect_coins};
    Run run{.start = start.cell, .source = start.source, .body = task.start};
    run.goals.assign(world.goals.size(), true);
    run.coins.assign(world.coins.size(), true);

    Budget budget{course.smoke.budget};
    Proof proof = prove(task, budget, Wanted::careful_route);
    run.verdict = proof.route.verdict;
    run.stage = proof.stage;
    run.work = proof.work;
    if (run.verdict != Verdict::reached) {
        explain_failure(course, task, start, depth, std::move(proof), budget, run);
        return run;
    }
    find_warnings(task, depth, proof, budget, run);
    const Care care = improve_route(proof, task, budget);
    run.is_fragile = care.clearance == Clearance::none;
    run.leaves_map = !care.stays_inside;
    run.replay = with_shortcuts(task, proof.route.replay, care);
    if (depth == Depth::detail || course.smoke.jump_window > 0) run.tightest = find_tightest_jump(task, run.replay);
    if (course.smoke.margin > 0) run.when_weaker = try_weaker(course, world.player, start, course.smoke.margin);
    if (depth == Depth::detail && world.has_gravity()) run.margin = find_margin(course, world.player, start, run.work);
    return run;
}

}  // namespace

std::optional<Level> without_entry_door(const Level& level, const World& world, const Marker& start) {
    Level others = level;
    if (!level.starts_are_arrivals) return others;
    const Rect arrival = world.player.pixels(world.box_of(place_body(world, start).body).grown(world.tile, world.tile));
    std::erase_if(others.goals, [&](const Marker& goal) { return goal.bounds.touches(arrival); });
    return others.goals.empty() ? std::nullopt : std::optional{std::move(others)};
}

std::optional<Run> smoke_test(const Course& course, const World& world, const Marker& start, Depth depth) {
    if (!course.level.starts_are_arrivals) return run_from(course, world, start, depth);
    const std::optional<Level> level = without_entry_door(course.level, world, start);
    if (!level) return std::nullopt;
    Run run = run_from({*level, course.physics, course.smoke}, build_world(*level, course.physics), start, depth);
    run.goals.assign(world.goals.size(), true);
    return run;
}

}  // namespace tilec
