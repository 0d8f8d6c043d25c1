#pragma once

#include "init/reading.hpp"

namespace tilec {

// What a reading leaves each map of the project with, and so which maps need settings of their own.
struct Census {
    std::vector<std::string> scenery;                      // They have no start and no goal, where most maps have both.
    std::vector<std::string> without_start, without_goal;  // Of the others.
    std::vector<std::pair<std::string, Cell>> left_starts;  // With Reading::starts_at_left.
    std::size_t without_ground = 0;
};

Census take_census(Workspace& workspace, const Survey& survey, const Reading& reading);

}  // namespace tilec
