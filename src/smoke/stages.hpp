#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The policy of the smoke test. It alternates between bounding where the body can get, which may prove the goal
// unreachable, and searching inside the bound for a route. Each stage is more precise and costs more than the one
// before. The tables decide only how soon a verdict comes, never which.
namespace tilec {

enum class Method : std::uint8_t {
    flood,
    pixel_sweep,  // A sweep that widens every jump, by one pixel.
    sweep,
    run_up_sweep,    // A sweep in which the speed is limited by the room for a run-up.
    timed_sweep,     // A sweep that knows the state of the movers near the place where the search got stuck.
    timed_flood,     // The same for a top-down body; it also knows which way zones push.
    careful_search,  // By distance, for a route with generous clearance. Trials leave it out.
    search_by_distance,
    search_by_jumps,
    last_search,  // As the search before it, but for as long as the budget lasts.
};

struct SearchStage {
    std::string_view name;
    Method method;
    int share;         // It may spend the remaining budget divided by this.
    int fineness = 0;  // A sweep's grid is half the body's height or half a tile, divided by this. 0 is no grid.
};

// Any other search ends after this much work, plus some for each trace of its bound. A level that has a plain route
// needs less, and for the others a tighter bound is the better use of the budget.
inline constexpr std::int64_t short_search = 400'000, short_search_per_trace = 100;

// A grid a quarter as wide costs about this many times as much. A sweep that would not finish is not begun.
inline constexpr std::int64_t finer_sweep_cost = 3;

// A top-down body can get almost anywhere in the flood, unless movers or zones hold it back.
inline constexpr auto top_down_stages = std::to_array<SearchStage>({
    {"flood", Method::flood, 2},
    {"quick search", Method::search_by_distance, 4},
    {"timed flood", Method::timed_flood, 3},
    {"full search", Method::last_search, 1},
});

// For platformers whose flights all begin on flat floors. A sweep is then cheap, and guides the search well.
inline constexpr auto simple_stages = std::to_array<SearchStage>({
    {"pixel sweep", Method::pixel_sweep, 2},
    {"careful search", Method::careful_search, 4},  // Most levels end here, with a route that holds in any engine.
    {"quick search", Method::search_by_distance, 4},
    {"flood", Method::flood, 2},                      // For a goal behind a wall thinner than the sweep's widening.
    {"search by jumps", Method::search_by_jumps, 4},  // For a goal that is near, but at the end of a long way.
    {"exact sweep", Method::sweep, 3},                // For a jump that fails by less than a pixel.
    {"run-up sweep", Method::run_up_sweep, 4},
    {"full search", Method::last_search, 1},
});

// With abilities, slopes or mechanics a sweep is expensive. Most levels can be finished, so the search goes first.
inline constexpr auto general_stages = std::to_array<SearchStage>({
    {"flood", Method::flood, 2},
    {"careful search", Method::careful_search, 4},  // Most levels end here, with a route that holds in any engine.
    {"quick search", Method::search_by_distance, 4},
    {"coarse sweep", Method::sweep, 2, 1},
    {"search in the coarse sweep", Method::search_by_jumps, 4},
    {"coarse run-up sweep", Method::run_up_sweep, 4, 1},
    {"coarse timed sweep", Method::timed_sweep, 3, 1},
    {"medium sweep", Method::sweep, 2, 4},
    {"search in the medium sweep", Method::search_by_jumps, 4},
    {"medium run-up sweep", Method::run_up_sweep, 4, 4},
    {"medium timed sweep", Method::timed_sweep, 3, 4},
    {"fine sweep", Method::sweep, 2, 16},
    {"search in the fine sweep", Method::search_by_jumps, 4},
    {"fine run-up sweep", Method::run_up_sweep, 4, 16},
    {"exact sweep", Method::sweep, 2},
    {"search in the exact sweep", Method::search_by_jumps, 4},
    {"run-up sweep", Method::run_up_sweep, 4},
    {"full search", Method::last_search, 1},
});

// After the verdict. A distance is only advice, so making it exact gets a small share of what is left.
inline constexpr int distance_share = 20;
// A finer bound finds more warnings. It is made if the coarse one cost less than this.
inline constexpr std::int64_t cheap_sweep = 100'000;

}  // namespace tilec
