#pragma once

#include "smoke/budget.hpp"
#include "smoke/reach.hpp"
#include "smoke/run_up.hpp"

namespace tilec {

struct SweepOptions {
    // Abilities and ladders let a flight begin at almost any height. Such beginnings are widened to a grid of this
    // size, which keeps the number of flights small at the price of a looser result. 0 widens nothing.
    Length grain = 0;
    // Widens jumps from flat floors too, which joins them with the jumps from the strip just above.
    bool widens_all_jumps = false;
    RunUp run_up;
};

// Carries rectangles of bodies through the phases of the platformer frame, as if the stick were analogue.
// That covers every real run. Nothing if the budget runs out.
std::optional<Reach> sweep(const World& world, const Body& start, const SweepOptions& options, Budget& budget);

}  // namespace tilec
