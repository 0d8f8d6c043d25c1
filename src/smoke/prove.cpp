#include "smoke/prove.hpp"

#include "smoke/flood.hpp"
#include "smoke/mover_bounds.hpp"
#include "smoke/stages.hpp"
#include "smoke/sweep.hpp"
#include "smoke/timed_flood.hpp"

namespace tilec {
namespace {

// Whether a flight can begin at many heights because of this piece.
bool multiplies_flights(const Piece& piece) {
    switch (piece.effect()) {
    case Effect::climb:
    case Effect::move:
    case Effect::alter:
    case Effect::bounce:
    case Effect::unlock: return true;
    case Effect::none:
    case Effect::turn:
    case Effect::kill:
    case Effect::win:
    case Effect::collect:
    case Effect::teleport: break;
    }
    return false;
}

std::span<const SearchStage> stages_for(const World& /*world*/, const TopDown& /*top_down*/) {
    return top_down_stages;
}

std::span<const SearchStage> stages_for(const World& world, const Platformer& platformer) {
    const bool is_simple = !platformer.has_ramps && world.player.has_plain_flights() &&
                           std::ranges::none_of(world.pieces.all(), multiplies_flights);
    return is_simple ? std::span<const SearchStage>{simple_stages} : general_stages;
}

Length grain_for(const World& world, int fineness) {
    return fineness == 0 ? 0 : std::max<Length>(std::min(world.player.height, world.tile) / 2, 1) / fineness;
}

class Prover {
public:
    Prover(const Task& task, Budget& budget, Wanted wanted)
        : task_{task}, world_{task.world}, budget_{budget}, wanted_{wanted} {}

    Proof run() {
        const std::int64_t before = budget_.left();
        const auto stages = std::visit([&](const auto& each) { return stages_for(world_, each); }, world_.movement);
        for (auto stage = stages.begin(); stage != stages.end() && proof_.route.verdict == Verdict::undecided;
             ++stage) {
            if (stage->method == Method::sweep && finer_sweep_cost * last_sweep_cost_ > budget_.left() / stage->share)
                stage = stages.end() - 1;
            proof_.stage = stage->name;
            run(*stage);
        }
        proof_.work = before - budget_.left();
        return std::move(proof_);
    }

private:
    void run(const SearchStage& stage) {
        Budget part = budget_.part(budget_.left() / stage.share);
        const std::int64_t before = part.left();
        const Length grain = grain_for(world_, stage.fineness);
        switch (stage.method) {
        case Method::flood: return adopt(flood(task_, part));
        case Method::pixel_sweep:
            return adopt(sweep(task_, {.grain = world_.player.pixel, .widens_all_jumps = true}, part));
        case Method::sweep:
            adopt(sweep(task_, {grain}, part));
            last_sweep_cost_ = before - part.left();
            return;
        case Method::run_up_sweep:
            // This bound holds for winning runs only, so it gives a verdict and is not kept.
            if (const auto run_up = proof_.bound ? RunUp::within(world_, *proof_.bound) : std::nullopt)
                if (const auto bound = sweep(task_, {.grain = grain, .run_up = run_up}, part); bound && settles(*bound))
                    proof_.route.verdict = Verdict::unreachable;
            return;
        case Method::timed_sweep:
            // Each of its nodes holds at one time only, so it is no bound for soft locks, and is kept only as a proof.
            if (const std::int32_t clock = clock_near(world_, world_.box_of(proof_.route.end)); clock > 1)
                if (auto bound = sweep(task_, {.grain = grain, .clock = clock}, part); bound && settles(*bound))
                    adopt(std::move(bound));
            return;
        case Method::timed_flood:
            if (proof_.bound && (!world_.movers.empty() || !world_.zones.empty()) &&
                timed_flood_misses_goals(task_, clock_near(world_, world_.box_of(proof_.route.end)), part))
                proof_.route.verdict = Verdict::unreachable;
            return;
        case Method::careful_search:
        case Method::search_by_distance:
        case Method::search_by_jumps: {
            if (stage.method == Method::careful_search && wanted_ == Wanted::any_route) return;
            aim_.care = stage.method == Method::careful_search ? Care{Clearance::generous, true} : Care{};
            aim_.counts_jumps = stage.method == Method::search_by_jumps;
            const std::int64_t traces = proof_.bound ? std::ssize(proof_.bound->traces) : 0;
            Budget brief = part.part(short_search + short_search_per_trace * traces);
            return search(brief);
        }
        case Method::last_search: aim_.care = {}; return search(part);
        }
    }

    bool settles(const Bound& bound) const { return !bound.touches_goal() || !bound.touches_needed_coins(task_); }

    // A sweep is tighter than the flood, and than any sweep before it.
    void adopt(std::optional<Bound> bound) {
        if (!bound) return;
        if (settles(*bound)) proof_.route = {Verdict::unreachable};
        if (settles(*bound) || bound->is_sweep || !proof_.bound) proof_.bound = std::move(bound);
    }

    void search(Budget& budget) {
        if (!proof_.bound) return;
        Route& route = proof_.route = find_route(task_, *proof_.bound, aim_, budget);
        // The search and the playback share the frame, so this cannot fail; if it did, it must not be a pass.
        if (route.verdict == Verdict::reached &&
            play(world_, task_.start, route.replay, task_.needs_coins).fate != Fate::at_goal)
            route.verdict = Verdict::undecided;
    }

    const Task& task_;
    const World& world_;
    Budget& budget_;
    Wanted wanted_;
    Aim aim_;
    Proof proof_;
    std::int64_t last_sweep_cost_ = 0;
};

bool replace_bound(Proof& proof, std::optional<Bound> tighter) {
    if (!tighter) return false;
    proof.bound = std::move(tighter);
    return true;
}

}  // namespace

Proof prove(const Task& task, Budget& budget, Wanted wanted) {
    return Prover{task, budget, wanted}.run();
}

Care improve_route(Proof& proof, const Task& task, Budget& budget) {
    if (!proof.route.care.is_careless()) return proof.route.care;
    // The route was found within this much work, so one with more care gets a few times as much.
    const std::int64_t work = short_search + short_search_per_trace * std::ssize(proof.bound->traces) + 3 * proof.work;
    for (const Care care :
         {Care{Clearance::sturdy, true}, Care{Clearance::none, true}, Care{Clearance::sturdy, false}}) {
        if (wins_with(care, task, proof.route.replay)) return care;
        for (const bool counts_jumps : {false, true}) {
            if (counts_jumps && !proof.bound->is_sweep) continue;
            Budget part = budget.part(std::min(work, budget.left() / 4));
            Route route = find_route(task, *proof.bound, {.counts_jumps = counts_jumps, .care = care}, part);
            if (route.verdict != Verdict::reached) continue;
            proof.route = std::move(route);
            return care;
        }
    }
    return {};
}

void tighten_for_distance(Proof& proof, const Task& task, Length precision, Budget& budget) {
    if (!task.world.has_gravity() || !proof.bound || proof.bound->touches_goal()) return;
    if (proof.bound->is_sweep && proof.bound->grain <= precision) return;
    Budget part = budget.part(budget.left() / distance_share);
    if (auto exact = sweep(task, {}, part); exact && !exact->touches_goal()) proof.bound = std::move(exact);
}

bool tighten_for_warnings(Proof& proof, const Task& task, Budget& budget) {
    if (!task.world.has_gravity() || proof.bound->is_sweep) return true;
    const std::int64_t before = budget.left();
    if (!refine(proof, task, budget)) return false;
    if (before - budget.left() < cheap_sweep) {
        Budget part = budget.part(2 * short_search);
        refine(proof, task, part);
    }
    return true;
}

bool refine(Proof& proof, const Task& task, Budget& budget) {
    const Bound& bound = *proof.bound;
    if (!task.world.has_gravity() || (bound.is_sweep && bound.grain == 0)) return false;
    const Length grain = !bound.is_sweep                         ? grain_for(task.world, 1)
                         : bound.grain > task.world.player.pixel ? bound.grain / 4
                                                                 : 0;
    return replace_bound(proof, sweep(task, {grain}, budget));
}

}  // namespace tilec
