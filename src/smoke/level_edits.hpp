#pragma once

#include "level/level.hpp"

#include <span>

// Changes to a level's collision, for trying whether they would help.
namespace tilec {

// Cuts `holes` out of the boxes of one kind. A shape that overlaps one goes altogether.
Level without(Level level, Role kind, std::span<const Rect> holes);

Level with_added(Level level, Role kind, std::span<const Rect> boxes);

}  // namespace tilec
