#include "base/text.hpp"
#include "rules/rules.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

Cell cell_under(const Map& map, const Rect& body) {
    return map.geometry.cell_at(body.centre());
}

std::string how_near(const Map& map, const Run& run) {
    if (run.starts_in_hazard) return ", which is in a hazard";
    if (!run.nearest) return "";
    const std::string place = place_text(cell_under(map, *run.nearest));
    if (run.distance < 0.5) return "; the player gets right beside it, at " + place;
    return fmt::format("; the {} {} px, at {}",
                       run.is_nearest_proved ? "player gets no nearer than" : "best attempt comes within",
                       brief(std::round(run.distance)), place);
}

std::string how_to_open(const Run& run) {
    if (run.starts_in_hazard) return "Move the start out of the hazard.";
    if (!run.has_advice) return "Open a way there. `tilec smoke` says what would fix it, and `tilec render` shows it.";
    if (run.repairs.empty()) return "Open a way there; no stronger or smaller player that was tried gets through.";
    return "Open a way there:\n  " + join(run.repairs, "\n  ");
}

std::string what_fails(const Map& map, const Level& level, const Run& run, const std::string& from) {
    if (!run.lacks_only_coins) return fmt::format("no goal can be reached from {}{}", from, how_near(map, run));
    // Run::coins goes on with the things that the goal needs.
    for (std::size_t i = 0; i < level.goal_needs.size(); ++i)
        if (!run.coins[level.coins.size() + i])
            return fmt::format("the goal needs the thing at {}, which cannot be reached from {}",
                               place_text(level.goal_needs[i].cell), from);
    return fmt::format("no run from {} collects {} and then reaches a goal", from,
                       level.goal_needs.empty() ? "every coin" : "all that the goal needs");
}

// The verdict holds for a level in which these stand still, which is not the level that the game has.
std::string frozen_note(const Map& map, const Provenance& provenance, const Run& run) {
    if (provenance.frozen.empty()) return "";
    const Cell stop = run.nearest ? cell_under(map, *run.nearest) : run.start;
    const Frozen nearest = std::ranges::min(provenance.frozen, {}, [&](const Frozen& each) {
        return std::hypot(1.0 * each.cell.x - stop.x, 1.0 * each.cell.y - stop.y);
    });
    const std::size_t others = provenance.frozen.size() - 1;
    return fmt::format("; a possible cause is the {} at {}, which stands still because its motion is not known{}",
                       name_of(nearest.role), place_text(nearest.cell),
                       others > 0 ? fmt::format(" ({} more like it)", others) : "");
}

void check_verdict(const Map& map, const DerivedLevel& derived, const SmokeSettings& settings, const Run& run,
                   const MapPart& start, FindingsLog& log) {
    const std::string from = "the start at " + place_text(run.start);
    const std::optional<Rect>& place = run.barrier ? run.barrier : run.nearest;
    const auto cell = cell_of(place ? cell_under(map, *place) : run.start);
    if (run.verdict == Verdict::unreachable)
        log.add({Code::goal_unreachable, map.at(start.line),
                 what_fails(map, derived.level, run, from) + frozen_note(map, derived.provenance, run),
                 how_to_open(run), cell},
                start);
    if (run.verdict == Verdict::undecided)
        log.add({Code::goal_undecided, map.at(start.line),
                 fmt::format("the search from {} used up its budget{}{}", from,
                             run.nearest ? ", and came nearest at " + place_text(cell_under(map, *run.nearest)) : "",
                             frozen_note(map, derived.provenance, run)),
                 fmt::format("Ease the way there, or raise smoke.budget from {}.", settings.budget), cell},
                start);
    if (run.when_weaker == Verdict::unreachable)
        log.add({Code::margin_thin, map.at(start.line),
                 fmt::format("from {}, there is no route with jump and run {}% weaker", from, settings.margin),
                 run.margin ? "Ease the hardest jump." : "Ease the hardest jump; `tilec smoke` gives the margin.",
                 cell_of(run.start)},
                start);
}

void check_route(const Map& map, const SmokeSettings& settings, const Run& run, const MapPart& start,
                 FindingsLog& log) {
    const std::string from = "from the start at " + place_text(run.start);
    if (run.is_fragile)
        log.add({Code::route_fragile, map.at(start.line),
                 "the only route found " + from + " depends on a corner or on contact of less than a pixel",
                 "Widen the ledges and openings on the way, or test the level by hand. `tilec render` shows the route.",
                 cell_of(run.start)},
                start);
    if (run.leaves_map)
        log.add({Code::route_leaves_map, map.at(start.line), "the only route found " + from + " passes outside the map",
                 "Open a way inside the map. If your game keeps the player inside, set edges.top and the others to "
                 "\"wall\".",
                 cell_of(run.start)},
                start);
    if (run.tightest && run.tightest->window() < settings.jump_window) {
        const Cell cell = cell_under(map, run.tightest->body);
        log.add({Code::route_tight, map.at(start.line),
                 fmt::format("the jump at {} works in only {}", place_text(cell),
                             count_of(run.tightest->window(), "frame")),
                 "Shorten or lower that jump, or lower smoke.jump_window.", cell_of(cell)},
                start);
    }
}

void check_completeness(const Map& map, const SmokeSettings& settings, const Run& run, const MapPart& start,
                        FindingsLog& log) {
    std::vector<std::string> open;
    if (run.gave_up_on_coins && !run.coins.empty()) open.emplace_back("coins that are out of reach");
    if (run.gave_up_on_soft_locks) open.emplace_back("soft locks");
    if (run.when_weaker == Verdict::undecided)
        open.push_back(fmt::format("a route with jump and run {}% weaker", settings.margin));
    if (open.empty()) return;
    log.add(
        {Code::search_incomplete, map.at(start.line),
         fmt::format("from the start at {}, the search for {} gave up", place_text(run.start), join(open, " and for ")),
         fmt::format("The goal can be reached. To finish this search too, raise smoke.budget from {}.",
                     settings.budget),
         cell_of(run.start)},
        start);
}

void check_traps(const Map& map, const Run& run, const MapPart& start, FindingsLog& log) {
    if (run.soft_lock) {
        const Cell cell = cell_under(map, run.soft_lock->body);
        log.add({Code::soft_lock, map.at(start.line),
                 fmt::format("the player can get to {} and then neither finish nor die", place_text(cell)),
                 "Add a way out, or a hazard. The JSON report holds the buttons that lead there.", cell_of(cell)},
                start);
    }
    if (run.way_off) {
        const CellRect area = map.area();
        const Cell off = cell_under(map, *run.way_off);
        const Cell cell{std::clamp(off.x, area.x, std::max(area.right() - 1, area.x)),
                        std::clamp(off.y, area.y, std::max(area.bottom() - 1, area.y))};
        log.add({Code::edge_open, map.at(start.line),
                 fmt::format("the player can walk off the map near {}", place_text(cell)),
                 "Close the gap with something solid.", cell_of(cell)},
                start);
    }
}

void check_reached_by_any(const Map& map, const Provenance& provenance, std::span<const Run> runs,
                          const std::vector<Marker>& markers, std::vector<bool> Run::*touched, Code code,
                          std::string_view noun, FindingsLog& log) {
    for (std::size_t i = 0; i < markers.size(); ++i)
        if (std::ranges::none_of(runs, [&](const Run& run) { return (run.*touched)[i]; }))
            log.add({code, map.at(provenance.of(markers[i]).line),
                     fmt::format("the {} at {} cannot be reached", noun, place_text(markers[i].cell)),
                     "Move it, or open a way to it.", cell_of(markers[i].cell)},
                    provenance.of(markers[i]));
}

}  // namespace

void check_runs(const Map& map, const DerivedLevel& derived, const SmokeSettings& settings, std::span<const Run> runs,
                FindingsLog& log) {
    const auto& [level, provenance] = derived;
    for (const Run& run : runs) {
        const MapPart& start = provenance.sources[run.source];
        check_verdict(map, derived, settings, run, start, log);
        check_route(map, settings, run, start, log);
        check_completeness(map, settings, run, start, log);
        check_traps(map, run, start, log);
    }
    // Behind a blocked way everything is out of reach, and saying so would only bury the cause.
    const auto gets_to_goal = [](const Run& run) { return run.verdict == Verdict::reached || run.lacks_only_coins; };
    if (std::ranges::none_of(runs, gets_to_goal)) return;
    check_reached_by_any(map, provenance, runs, level.goals, &Run::goals, Code::goal_unused, "goal", log);
    check_reached_by_any(map, provenance, runs, level.coins, &Run::coins, Code::coin_unreachable, "coin", log);
}

}  // namespace tilec
