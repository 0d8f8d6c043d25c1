#include "smoke/soft_lock.hpp"

#include "smoke/stages.hpp"

namespace tilec {

Route find_soft_lock(const Task& task, const Bound& bound, Budget& budget) {
    const Ancestry ancestry{bound};
    const Bound::NodeSet can_die = ancestry.leading_to(&Bound::Node::dies);
    std::vector<Bound::NodeId> safe;
    for (Bound::NodeId node = 0; node < bound.nodes.size(); ++node)
        if (bound.nodes[node].rest && can_die[node] == 0) safe.push_back(node);

    // A trap leads to no goal or, for a body that lacks a coin which the goal waits for, not to that coin.
    const std::size_t coins = task.world.coins.size() - task.first_needed_coin();
    Verdict verdict = Verdict::unreachable;
    for (std::size_t turn = 0; turn <= coins && !safe.empty(); ++turn) {
        if (budget.exhausted()) return {Verdict::undecided};
        Aim aim;
        if (turn > 0) aim.missed_coin = static_cast<std::uint32_t>(task.first_needed_coin() + turn - 1);
        const Bound::NodeSet can_win =
            aim.missed_coin ? ancestry.leading_to_coin(*aim.missed_coin) : ancestry.leading_to(&Bound::Node::wins);
        budget.spend(ancestry.work());
        std::ranges::copy_if(safe, std::back_inserter(aim.traps),
                             [&](Bound::NodeId node) { return can_win[node] == 0; });
        if (aim.traps.empty()) continue;

        // A loose bound may hold places that no real body gets to, so this search is kept short.
        Budget part = budget.part(short_search + short_search_per_trace * std::ssize(bound.traces));
        Route route = find_route(task, bound, aim, part);
        if (route.verdict == Verdict::reached &&
            play(task.world, task.start, route.replay, task.needs_coins).fate == Fate::alive)
            return route;
        if (route.verdict != Verdict::unreachable) verdict = Verdict::undecided;
    }
    return {verdict};
}

}  // namespace tilec
