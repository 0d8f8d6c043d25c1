#pragma once

#include "smoke/search.hpp"

namespace tilec {

// Looks for a route to a place from which the body can neither win nor die. The verdict is `reached` if there is one,
// `unreachable` if the bound shows no such place that a real body gets to, and `undecided` if the search gave up.
Route find_soft_lock(const Task& task, const Bound& bound, Budget& budget);

}  // namespace tilec
