#pragma once

#include "smoke/prove.hpp"
#include "smoke/smoke.hpp"

// What the smoke test says beyond its verdict, found by trying other players.
namespace tilec {

// The verdict for a player whose jump and run are both weaker by `percent`.
Verdict try_weaker(const Course& course, const Player& player, const Marker& start, int percent);

Margin find_margin(const Course& course, const Player& player, const Marker& start, std::int64_t work_of_verdict);

// What would make an unreachable goal reachable. Each has been tried, and a route found.
struct Repairs {
    std::vector<std::string> sentences;
    std::optional<Rect> barrier;  // If the first is about the map: the place that it names.
};

Repairs find_repairs(const Course& course, const World& world, const Marker& start, const Bound& bound);

// A single jump on level ground, at full speed, in pixels.
struct JumpSize {
    double height = 0, length = 0;
};

JumpSize measure_jump(const Player& player);

}  // namespace tilec
