#pragma once

#include "physics/build_world.hpp"
#include "smoke/search.hpp"
#include "smoke/tightness.hpp"

namespace tilec {

struct SmokeSettings {
    std::int64_t budget = 60'000'000;  // For each start; see Budget.
    bool collect_coins = false;        // The goal counts only once every coin has been touched.
    int margin = 0;                    // Per cent by which jump and run must be able to weaken.
    int jump_window = 0;               // The frames that each jump must leave the player; see TightestJump.
};

// A level with all that decides how it plays.
struct Course {
    const Level& level;
    const PhysicsSettings& physics;
    const SmokeSettings& smoke;
};

struct SoftLock {
    Rect body;
    Replay replay;
};

// By how many per cent the player's speeds can fall before no route is found.
struct Margin {
    int jump = 0, run = 0, both = 0;
    bool may_be_larger = false;  // A weaker player's trial was undecided.
};

// The smoke test from one start. Rectangles are in pixels.
struct Run {
    Cell start;
    std::uint32_t source = 0;  // The start's.
    Body body;                 // As it begins.
    Verdict verdict = Verdict::undecided;
    std::string_view stage;  // The stage of the search that decided.
    std::int64_t work = 0;   // What the verdict cost, in the units of the budget.

    std::optional<Rect> way_off;     // Where a top-down body can leave the map.
    std::vector<bool> goals, coins;  // False for each that is proved out of reach.

    // If the goal is reached.
    Replay replay;
    bool is_fragile = false, leaves_map = false;  // No route was found without that fault.
    std::optional<TightestJump> tightest;         // With Depth::detail, or SmokeSettings::jump_window.
    std::optional<SoftLock> soft_lock;
    bool gave_up_on_coins = false, gave_up_on_soft_locks = false;
    Verdict when_weaker = Verdict::reached;  // For a player who is weaker by SmokeSettings::margin.

    // If it is not.
    std::optional<Rect> nearest;     // The body, as near a goal as it gets.
    double distance = 0;             // From there to the goal.
    bool is_nearest_proved = false;  // Otherwise it is only the nearest that the search came.
    bool starts_in_hazard = false;
    bool lacks_only_coins = false;  // A goal can be reached, but not with all the coins that it waits for.

    // From Depth::picture on; the margin only with Depth::detail.
    std::vector<Rect> region;  // All that the body can cover.
    std::optional<Margin> margin;
    bool has_advice = false;  // Repairs were looked for.
    std::vector<std::string> repairs;
    std::optional<Rect> barrier;  // If the first repair is to the map: the place that it names.
};

enum class Depth : std::uint8_t { verdict, picture, detail };

// The level as it is played from one start: a door that the player came in by is not a goal. Nothing if no goal is
// left.
std::optional<Level> without_entry_door(const Level& level, const World& world, const Marker& start);

// `world` is the course's, and the body fits at `start`. Nothing if the start is a door and the level's only goal.
std::optional<Run> smoke_test(const Course& course, const World& world, const Marker& start, Depth depth);

}  // namespace tilec
