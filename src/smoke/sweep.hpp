#pragma once

#include "smoke/budget.hpp"
#include "smoke/run_up.hpp"

namespace tilec {

struct SweepOptions {
    // Abilities and ladders let a flight begin at almost any height. Such beginnings are widened to a grid of this
    // size, which keeps the number of flights small at the price of a looser result. 0 widens nothing.
    Length grain = 0;
    // Widens jumps from flat floors too, which joins them with the jumps from the strip just above.
    bool widens_all_jumps = false;
    std::optional<RunUp> run_up;
    // Counts time modulo this, for the movers whose period divides it. Any other may be anywhere on its track.
    std::int32_t clock = 1;
};

// Carries rectangles of bodies through the platformer's frame, as if the stick were analogue. That covers every real
// run. Nothing if the budget runs out. docs/smoke-test.md gives the argument.
std::optional<Bound> sweep(const Task& task, const SweepOptions& options, Budget& budget);

}  // namespace tilec
