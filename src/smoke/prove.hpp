#pragma once

#include "smoke/search.hpp"

namespace tilec {

struct Proof {
    Route route;                 // If it is `reached`, the replay has been played back.
    std::optional<Bound> bound;  // The tightest that holds for all runs; none if the budget allowed none.
    std::string_view stage;      // The name of the stage that decided, or of the last one.
    std::int64_t work = 0;
};

enum class Wanted : std::uint8_t { any_route, careful_route };

// Decides whether a goal can be reached. The body fits at the task's start.
Proof prove(const Task& task, Budget& budget, Wanted wanted = Wanted::any_route);

// For a goal that is reached: looks for a route that is sturdy and stays on the map, or failing that does one of them.
// Returns the care that the proof's route then has.
Care improve_route(Proof& proof, const Task& task, Budget& budget);

// For a goal that is out of reach: if the bound is looser than `precision`, makes it exact, provided that is cheap.
void tighten_for_distance(Proof& proof, const Task& task, Length precision, Budget& budget);

// For a goal that is reached: makes the bound tight enough to show which coins are out of reach and where the traps
// are. Returns false if the budget ran out first.
bool tighten_for_warnings(Proof& proof, const Task& task, Budget& budget);

// Sweeps on a finer grid than the bound's. Returns false if there is none, or if the budget ran out.
bool refine(Proof& proof, const Task& task, Budget& budget);

}  // namespace tilec
