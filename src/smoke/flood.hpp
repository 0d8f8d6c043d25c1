#pragma once

#include "smoke/bound.hpp"
#include "smoke/budget.hpp"

namespace tilec {

// All the free space that is connected to the start, through teleports and through gates whose key lies in it.
// A top-down body can get almost anywhere in that; a platformer's could if it flew. Nothing if the budget runs out.
std::optional<Bound> flood(const Task& task, Budget& budget);

}  // namespace tilec
