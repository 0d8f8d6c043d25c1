#include "support/every_state.hpp"

#include "physics/frame.hpp"
#include "smoke/hashing.hpp"

#include <deque>

namespace tilec::test {
namespace {

std::vector<Keys> all_keys(const World& world) {
    std::vector<Keys> all;
    const bool heeds_arrows = world.top_down || world.has_ladders || world.player.drop_through;
    for (const Keys jump : {key::none, key::jump})
        for (const Keys vertical : {key::none, key::up, key::down})
            for (const Keys across : {key::none, key::left, key::right})
                if ((vertical == key::none || heeds_arrows) && (jump == key::none || !world.top_down))
                    all.push_back(jump | vertical | across);
    return all;
}

}  // namespace

EveryState visit_every_state(const World& world, const Body& start, std::size_t most_states,
                             const std::function<void(const Body&)>& visit) {
    EveryState result;
    const std::vector<Keys> choices = all_keys(world);
    Stepper stepper{world};
    std::deque<Body> states{start};
    IndexSet seen;
    for (std::size_t next = 0; next < states.size() && result.is_complete && (visit || !result.reaches_goal); ++next) {
        for (const Keys keys : choices) {
            Body body = states[next];
            const Fate fate = stepper.step(body, keys);
            if (is_dead(fate)) continue;
            result.reaches_goal = result.reaches_goal || fate == Fate::at_goal;
            const auto number = static_cast<std::uint32_t>(states.size());
            if (seen.insert(hash_of(body), number, [&](std::uint32_t old) { return states[old] == body; }) != number)
                continue;
            states.push_back(body);
            if (visit) visit(body);
        }
        result.is_complete = states.size() <= most_states;
    }
    result.states = states.size();
    return result;
}

}  // namespace tilec::test
