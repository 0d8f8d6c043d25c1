#pragma once

#include "physics/mover.hpp"
#include "physics/player.hpp"

namespace tilec {

// A level's moving platforms, moving hazards and breakable blocks, in that order, each with its marker.
// Throws a Failure if a path is past a limit.
std::vector<std::pair<Mover, const Marker*>> build_movers(const Level& level, const Player& player);

}  // namespace tilec
