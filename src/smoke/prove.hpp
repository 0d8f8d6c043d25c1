#pragma once

#include "smoke/route.hpp"

namespace tilec {

struct Proof {
    Route route;                 // If it is `reached`, the replay has been played back.
    std::optional<Reach> reach;  // The tightest that was worked out; none if the budget allowed none.
};

// Decides whether a goal can be reached from `start`, where the body fits.
Proof prove(const World& world, const Body& start, bool needs_coins, Budget& budget);

// Replaces the bound that proved a goal unreachable by an exact one, if that is cheap, so that distances in it are
// true.
void sharpen(Proof& proof, const World& world, const Body& start, Budget& budget);

// A route to a place from which the body can neither win nor die, if one is found.
std::optional<Route> find_soft_lock(const World& world, const Body& start, const Reach& reach, bool needs_coins,
                                    Budget& budget);

}  // namespace tilec
