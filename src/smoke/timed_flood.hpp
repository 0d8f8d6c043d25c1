#pragma once

#include "smoke/bound.hpp"
#include "smoke/budget.hpp"

namespace tilec {

// For a top-down world: spreads the positions that the body may have, a frame at a time. Unlike the flood it knows how
// fast the body is, which way zones push it, and where each hazard is whose period divides `clock`. Returns true if
// the positions repeat before they touch a goal, which proves that no run does.
bool timed_flood_misses_goals(const Task& task, std::int32_t clock, Budget& budget);

}  // namespace tilec
