#pragma once

#include "smoke/guide.hpp"
#include "smoke/replay.hpp"

namespace tilec {

enum class Verdict : std::uint8_t { reached, unreachable, undecided };
template <>
inline constexpr auto names_of<Verdict> = spellings("reached", "unreachable", "undecided");

struct Route {
    Verdict verdict = Verdict::undecided;
    Replay replay;  // To the aim or, failing that, as near it as the search came.
    Body end;
    Care care;  // What it was searched for with.
};

// Looks for buttons that take a real body to the aim, inside `reach`. It first tries long presses, and counts bodies
// that are close together as one; where that fails it goes on ever more finely, down to every state, and so ends in a
// proof.
Route find_route(const Task& task, const Bound& bound, const Aim& aim, Budget& budget);

}  // namespace tilec
