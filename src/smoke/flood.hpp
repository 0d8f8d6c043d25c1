#pragma once

#include "smoke/budget.hpp"
#include "smoke/reach.hpp"

namespace tilec {

// All the free space that is connected to the start, through teleports and through gates whose key lies in it.
// A top-down body can get almost anywhere in that; a platformer's could if it flew. Nothing if the budget runs out.
std::optional<Reach> flood(const World& world, const Body& start, Budget& budget);

}  // namespace tilec
