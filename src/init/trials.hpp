#pragma once

#include "init/reading.hpp"

// Short smoke tests of a reading. Their budgets count work, so the results are the same on every machine.
namespace tilec {

// Adds to the option how many of a few levels can be finished under the reading that it leads to.
void add_trial(const Survey& survey, const Reading& reading, Option& option);

// How the levels of the sample go with tilec's default player, and with other jumps.
struct Playtest {
    std::size_t levels = 0;    // Those with a start that the body fits at, and a goal.
    std::size_t finished = 0;  // By the default player.

    // In tiles: the least height found that finishes all the levels but those in `unfinished`.
    std::optional<double> weakest_jump;
    int tile_height = 0;
    std::string hardest;  // The level that needs that jump.
    std::vector<std::string> unfinished;
};

inline constexpr int highest_trial_jump = 12;  // In tiles.

Playtest playtest(const Survey& survey, const Reading& reading);

}  // namespace tilec
