#pragma once

#include "smoke/bound.hpp"
#include "smoke/replay.hpp"

namespace tilec {

// The jump of a route that leaves the player least time.
struct TightestJump {
    static constexpr int most_frames = 15;  // Either way; more is not tried.

    Rect body;                // As it jumps, in pixels.
    int early = 0, late = 0;  // The frames by which it may be, and still land on the same floor.

    int window() const { return early + late + 1; }
};

// Nothing if the winning replay has no jump.
std::optional<TightestJump> find_tightest_jump(const Task& task, const Replay& replay);

}  // namespace tilec
