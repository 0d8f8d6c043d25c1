#include "support/every_state.hpp"

#include "physics/stepper.hpp"
#include "smoke/hashing.hpp"

namespace tilec::test {
namespace {

// Leaves out only the buttons that this world has no use for at all.
std::vector<Buttons> all_buttons(const World& world) {
    const Player& player = world.player;
    const bool has_arrows = !world.has_gravity() || player.drop_through || player.crouch_depth > 0 ||
                            player.dash.eight_ways || !world.zones.empty() ||
                            std::ranges::count(world.pieces.all(), PieceKind::ladder, &Piece::kind) > 0;
    const int unused = (has_arrows ? 0 : button::up | button::down) | (world.has_gravity() ? 0 : button::jump) |
                       (player.dash.count > 0 ? 0 : button::dash);
    std::vector<Buttons> all;
    for (int buttons = 0; buttons < 2 * button::dash; ++buttons) {
        const auto has_both = [&](int pair) { return (buttons & pair) == pair; };
        if ((buttons & unused) == 0 && !has_both(button::left | button::right) && !has_both(button::up | button::down))
            all.push_back(static_cast<Buttons>(buttons));
    }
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
        auto step = std::ranges::lower_bound(steps, std::pair{state, 0U});
        for (; step != steps.end() && step->first == state; ++step) winners.push_back(step->second);
    }
}

}  // namespace

EveryState visit_every_state(const Task& task, Extent extent, std::size_t most_states, const Replay& before) {
    const World& world = task.world;
    const std::vector<Buttons> choices = all_buttons(world);
    const std::uint64_t needed =
        (std::uint64_t{1} << world.coins.size()) - (std::uint64_t{1} << task.first_needed_coin());
    EveryState result{.states = {{task.start}}, .coins = std::vector<bool>(world.coins.size())};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps;
    std::vector<std::uint32_t> winners;
    Stepper stepper{world};
    const auto step = [&](EveryState::State& state, Buttons buttons) {
        const Fate fate = stepper.step(state.body, buttons);
        for (const std::uint32_t coin : stepper.coins()) {
            result.coins[coin] = true;
            state.coins |= needed & std::uint64_t{1} << coin;
        }
        return fate;
    };
    for (const auto& [buttons, frames] : before)
        for (std::int64_t frame = 0; frame < frames; ++frame) step(result.states[0], buttons);
    IndexSet seen;
    for (std::uint32_t from = 0; from < result.states.size() && result.is_complete; ++from) {
        for (const Buttons buttons : choices) {
            EveryState::State state = result.states[from];
            const Fate fate = step(state, buttons);
            result.can_die = result.can_die || is_dead(fate);
            if (is_dead(fate)) continue;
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
