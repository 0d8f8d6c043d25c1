#pragma once

#include "smoke/bound.hpp"
#include "smoke/replay.hpp"

namespace tilec::test {

// The plain search that the product is measured against: every state, with every button, and no cleverness.
struct EveryState {
    struct State {
        Body body;
        std::uint64_t coins = 0;  // One bit for each that it has, if the goal waits for them.

        friend bool operator==(const State&, const State&) = default;
    };

    bool reaches_goal = false, can_die = false;
    bool is_complete = true;    // False if it gave up at `most_states`.
    std::vector<State> states;  // Those from which a run goes on.
    std::vector<bool> coins;    // Which of them some run touches.

    // With Extent::all_states.
    std::vector<bool> can_win;  // By state.
};

enum class Extent : std::uint8_t { first_win, all_states };

// It begins where the replay `before` ends.
EveryState visit_every_state(const Task& task, Extent extent, std::size_t most_states, const Replay& before = {});

}  // namespace tilec::test
