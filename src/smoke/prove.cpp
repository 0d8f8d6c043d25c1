#include "smoke/prove.hpp"

#include "smoke/flood.hpp"
#include "smoke/sweep.hpp"

namespace tilec {
namespace {

// Whether flights begin at few enough heights to follow each exactly.
bool has_few_flights(const World& world) {
    const Player& player = world.player;
    return !world.has_ramps && !world.has_ladders && world.carriers.empty() && world.springs.empty() &&
           world.keys.empty() && !player.jump_cut && !player.wall_jump && player.air_jumps == 0 &&
           player.coyote_frames == 0;
}

// Takes turns between bounding where the body can get, which may prove the goal unreachable, and searching inside
// the bound for a route. Each turn is tighter and dearer than the last.
class Prover {
public:
    Prover(const World& world, const Body& start, bool needs_coins, Budget& budget)
        : world_{world}, start_{start}, aim_{needs_coins}, budget_{budget} {}

    Proof run() {
        const bool is_settled = world_.top_down ? try_flood() : has_few_flights(world_) ? try_plain() : try_rich();
        if (!is_settled) search(budget_.left());
        return std::move(proof_);
    }

private:
    static constexpr std::int64_t short_search = 400'000;

    // All the `try_` methods return whether the question is settled.
    bool try_plain() {
        if (try_sweep({.grain = world_.player.pixel, .widens_all_jumps = true}, budget_.left() / 2) ||
            try_short_search() || try_flood() || try_short_search())
            return true;
        return try_sweep({}, budget_.left() / 3) || try_run_up(0);
    }

    // Here a sweep is dear, and most levels can be finished, so the search goes first.
    bool try_rich() {
        const Length coarse = std::max<Length>(std::min(world_.player.height, world_.tile) / 2, 1);
        if (try_flood()) return true;
        if (try_short_search()) {
            tighten(coarse);
            return true;
        }
        for (const Length grain : {coarse, coarse / 4, coarse / 16, Length{0}}) {
            const std::int64_t before = budget_.left();
            if (try_sweep({grain}, budget_.left() / 2)) return true;
            const std::int64_t cost = before - budget_.left();
            if (search(std::min(budget_.left() / 4, cost + short_search)) || try_run_up(grain)) return true;
            if (3 * cost > budget_.left() / 2) break;  // A finer sweep would not finish.
        }
        return false;
    }

    // The verdict is in, but coins, soft locks and pictures still want a tighter bound than the flood.
    void tighten(Length grain) {
        const std::int64_t before = budget_.left();
        try_sweep({grain}, before / 6);
        if (before - budget_.left() < short_search / 4) try_sweep({grain / 4}, 2 * short_search);
    }

    bool rules_out(const Reach& reach) const {
        return !reach.touches_goal() || (aim_.needs_coins && !reach.touches_all_coins());
    }

    // Keeps a bound that settles the question, and one that is tighter than the last.
    bool adopt(std::optional<Reach> reach, bool is_tighter) {
        if (!reach) return false;
        const bool settles = rules_out(*reach);
        if (settles) proof_.route = {Verdict::unreachable};
        if (settles || is_tighter || !proof_.reach) proof_.reach = std::move(reach);
        return settles;
    }

    bool try_flood() {
        Budget part = budget_.part(budget_.left() / 2);
        return adopt(flood(world_, start_, part), false);
    }

    bool try_sweep(const SweepOptions& options, std::int64_t allowance) {
        Budget part = budget_.part(allowance);
        return adopt(sweep(world_, start_, options, part), true);
    }

    // This bound holds for winning runs only, so it is of no use for coins and soft locks unless it settles the
    // question.
    bool try_run_up(Length grain) {
        if (!proof_.reach || !proof_.reach->knows_keys) return false;
        const RunUp run_up{world_, *proof_.reach};
        Budget part = budget_.part(budget_.left() / 4);
        return !run_up.is_unlimited() && adopt(sweep(world_, start_, {.grain = grain, .run_up = run_up}, part), false);
    }

    // The first search goes by distance, and all later ones by jumps.
    bool try_short_search() {
        const bool is_settled =
            proof_.reach && search(std::min(budget_.left() / 4, 100 * std::ssize(proof_.reach->traces) + short_search));
        aim_.counts_jumps = true;
        return is_settled;
    }

    bool search(std::int64_t allowance) {
        if (!proof_.reach) return false;
        Budget part = budget_.part(allowance);
        Route& route = proof_.route = find_route(world_, start_, *proof_.reach, aim_, part);
        // The search and the playback share the frame function, so this cannot fail; if it did, it must not be a pass.
        if (route.verdict == Verdict::reached &&
            play(world_, start_, route.replay, aim_.needs_coins).fate != Fate::at_goal)
            route.verdict = Verdict::undecided;
        return route.verdict != Verdict::undecided;
    }

    const World& world_;
    const Body& start_;
    Aim aim_;
    Budget& budget_;
    Proof proof_;
};

}  // namespace

Proof prove(const World& world, const Body& start, bool needs_coins, Budget& budget) {
    return Prover{world, start, needs_coins, budget}.run();
}

void sharpen(Proof& proof, const World& world, const Body& start, Budget& budget) {
    if (world.top_down || !proof.reach || proof.reach->touches_goal()) return;
    Budget part = budget.part(budget.left() / 20);
    if (auto exact = sweep(world, start, {}, part); exact && !exact->touches_goal()) proof.reach = std::move(exact);
}

std::optional<Route> find_soft_lock(const World& world, const Body& start, const Reach& reach, bool needs_coins,
                                    Budget& budget) {
    const Reach::NodeSet free =
        Ancestry{reach}.leading_to_any([](const Reach::Node& node) { return node.wins || node.dies; });
    Aim aim;
    constexpr std::size_t most_places = 256;
    for (Reach::NodeId node = 0; node < reach.nodes.size() && aim.resting_places.size() < most_places; ++node)
        if (free[node] == 0 && reach.nodes[node].at_rest) aim.resting_places.push_back(node);
    if (aim.resting_places.empty()) return std::nullopt;
    // A loose bound may hold places that no real body gets to, so this search is kept short.
    Budget part = budget.part(50 * std::ssize(reach.traces) + 300'000);
    Route route = find_route(world, start, reach, aim, part);
    if (route.verdict != Verdict::reached || play(world, start, route.replay, needs_coins).fate != Fate::alive)
        return std::nullopt;
    return route;
}

}  // namespace tilec
