#pragma once

#include "smoke/smoke.hpp"

namespace tilec {

// For a run that reaches no goal: buttons that take the body to where it comes nearest, to show what falls short.
// Empty if a short search finds none.
Replay find_best_attempt(const Course& course, const World& world, const Run& run);

}  // namespace tilec
