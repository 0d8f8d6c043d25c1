#pragma once

#include "smoke/smoke.hpp"

namespace tilec {

// The smoke test of a changed player or level, for advice.
struct Trial {
    World world;
    Body body;
    Route route;

    bool passes() const { return route.verdict == Verdict::reached; }
};

// Dozens are tried, so each gets a small share of the budget.
inline std::int64_t trial_budget(const Course& course) {
    return course.smoke.budget / 40;
}

Trial run_trial(const Course& course, const Level& level, const PlayerSettings& player, const Marker& start,
                std::int64_t work);

// Narrows down from a value that works and one that does not, and returns the last that worked.
template <class Works>
int bisect(int good, int bad, Works&& works) {
    while (std::abs(good - bad) > 1) {
        const int middle = (good + bad) / 2;
        (works(middle) ? good : bad) = middle;
    }
    return good;
}

}  // namespace tilec
