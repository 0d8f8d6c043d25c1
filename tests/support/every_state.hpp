#pragma once

#include "physics/world.hpp"

#include <functional>

namespace tilec::test {

// The plain search that the product is measured against: every state, with every key, and no cleverness.
struct EveryState {
    bool reaches_goal = false;
    bool is_complete = true;  // False if it gave up at `most_states`.
    std::size_t states = 0;
};

// With `visit`, it calls that for each living body and goes on past goals.
EveryState visit_every_state(const World& world, const Body& start, std::size_t most_states,
                             const std::function<void(const Body&)>& visit = {});

}  // namespace tilec::test
