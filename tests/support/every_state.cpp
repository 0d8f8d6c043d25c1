#include "support/every_state.hpp"

#include "physics/stepper.hpp"
#include "smoke/hashing.hpp"

namespace tilec::test {
namespace {

std::vector<Buttons> all_buttons(const World& world) {
    const bool heeds_arrows = !world.has_gravity() || world.player.drop_through ||
                              std::ranges::count(world.pieces.all(), PieceKind::ladder, &Piece::kind) > 0;
    std::vector<Buttons> all;
    for (const Buttons jump : {button::none, button::jump})
        for (const Buttons vertical : {button::none, button::up, button::down})
            for (const Buttons across : {button::none, button::left, button::right})
                if ((vertical == button::none || heeds_arrows) && (jump == button::none || world.has_gravity()))
                    all.push_back(jump | vertical | across);
    return all;
}

// Spreads `can_win` backwards along the steps, which are pairs of the state after and the state before.
void spread_wins(std::vector<std::pair<std::uint32_t, std::uint32_t>> steps, std::vector<std::uint32_t> winners,
                 EveryState& result) {
    if (!winners.empty()) std::ranges::sort(steps);
    result.can_win.resize(result.states.size());
    while (!winners.empty()) {
        const std::uint32_t state = winners.back();
        winners.pop_back();
        if (result.can_win[state]) continue;
        result.can_win[state] = true;
        for (const auto& step : std::ranges::equal_range(steps, state, {}, [](const auto& each) { return each.first; }))
            winners.push_back(step.second);
    }
}

}  // namespace

EveryState visit_every_state(const Task& task, Extent extent, std::size_t most_states, std::uint64_t coins) {
    const World& world = task.world;
    const std::vector<Buttons> choices = all_buttons(world);
    const std::uint64_t needed = task.needs_coins ? (std::uint64_t{1} << world.coins.size()) - 1 : 0;
    EveryState result{.states = {{task.start, coins}}, .coins = std::vector<bool>(world.coins.size())};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps;
    std::vector<std::uint32_t> winners;
    Stepper stepper{world};
    IndexSet seen;
    for (std::uint32_t from = 0; from < result.states.size() && result.is_complete; ++from) {
        for (const Buttons buttons : choices) {
            EveryState::State state = result.states[from];
            const Fate fate = stepper.step(state.body, buttons);
            result.can_die = result.can_die || is_dead(fate);
            if (is_dead(fate)) continue;
            for (const std::uint32_t coin : stepper.coins()) {
                result.coins[coin] = true;
                if (task.needs_coins) state.coins |= std::uint64_t{1} << coin;
            }
            if (fate == Fate::at_goal && state.coins == needed) {
                result.reaches_goal = true;
                if (extent == Extent::first_win) return result;
                winners.push_back(from);
                continue;
            }
            const auto fresh = static_cast<std::uint32_t>(result.states.size());
            const std::uint32_t to = seen.insert(hash_of(hash_of(state.body), state.coins), fresh,
                                                 [&](std::uint32_t old) { return result.states[old] == state; });
            if (to == fresh) result.states.push_back(state);
            // Only the run-up limit needs to know which states can win.
            if (extent == Extent::all_states && world.player.has_momentum) steps.emplace_back(to, from);
        }
        result.is_complete = result.states.size() <= most_states;
    }
    spread_wins(std::move(steps), std::move(winners), result);
    return result;
}

}  // namespace tilec::test
