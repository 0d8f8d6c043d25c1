#pragma once

#include "smoke/sturdiness.hpp"

namespace tilec {

// The search hops and turns where that makes no difference to it. This replaces each such stretch of a winning replay
// by a plain run, if that gets to the same state no later and with the same care.
Replay with_shortcuts(const Task& task, const Replay& replay, Care care);

}  // namespace tilec
