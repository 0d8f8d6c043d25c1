#include "base/text.hpp"
#include "level/derive.hpp"
#include "physics/free_space.hpp"
#include "rules/rules.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

// In pixels. A start that was placed by hand is often sunk this much.
constexpr double harmless_depth = 2;

// Gates open, so they bury nothing.
bool is_covered(const World& world, const Box& box) {
    std::vector<Box> solids;
    world.pieces.for_each(box, every_key, [&](const Piece& piece) {
        if (piece.is_solid()) solids.push_back(piece.box);
    });
    return free_boxes(box, std::move(solids), [](std::size_t found, std::size_t) { return found == 0; }).empty();
}

// A diamond or hexagon is many pieces, and does not fill the box around it.
bool is_buried(const World& world, std::size_t goal) {
    return std::ranges::all_of(world.goal_pieces.find(world.goals[goal]),
                               [&](const Piece& piece) { return piece.index != goal || is_covered(world, piece.box); });
}

bool stops_fall(const Piece& piece) {
    return piece.is_floor() || piece.effect() == Effect::climb || piece.effect() == Effect::move;
}

bool is_floating(const World& world, const Box& box) {
    const Box under{box.left, box.bottom - 1, box.right, box.bottom + world.tile / 2 + 1};
    return world.has_gravity() && std::ranges::none_of(world.pieces.find(under), stops_fall);
}

// How far it is straight down to safety. Nothing if a hazard comes first, or there is no ground at all.
std::optional<Length> safe_drop(const World& world, const Box& box) {
    Length safe = endless, deadly = endless;
    world.pieces.for_each(
        {box.left, box.bottom, box.right, world.bounds.bottom + world.tile}, 0, [&](const Piece& piece) {
            const Length drop = piece.box.top - box.bottom;
            if (piece.kills()) deadly = std::min(deadly, drop);
            else if (stops_fall(piece) || piece.effect() == Effect::bounce || piece.effect() == Effect::teleport)
                safe = std::min(safe, drop);
        });
    return safe < deadly ? std::optional{safe} : std::nullopt;
}

// A door or a flagpole may be drawn as several tiles, and only the lowest needs the ground.
class TileStacks {
public:
    explicit TileStacks(std::span<const Marker> markers) {
        for (const Marker& marker : markers)
            if (!marker.object_id) cells_.insert(cell_of(marker.cell));
    }
    bool holds_up(const Marker& marker) const { return cells_.contains({marker.cell.x, marker.cell.y + 1}); }

private:
    std::set<std::array<int, 2>> cells_;
};

class MarkerChecks {
public:
    MarkerChecks(const Map& map, const DerivedLevel& derived, const World& world, const SmokeSettings& smoke,
                 FindingsLog& log)
        : map_{map}, derived_{derived}, level_{derived.level}, world_{world},
          needs_coins_{smoke.collect_coins && !level_.coins.empty()}, log_{log} {}

    std::vector<const Marker*> run() {
        const bool has_ground = check_roles(map_, derived_, log_);
        check_teleports();
        const TileStacks starts{level_.starts}, goals{level_.goals};
        bool has_goal = false;
        for (std::size_t i = 0; i < level_.goals.size(); ++i)
            has_goal = check_goal(i, has_ground && !goals.holds_up(level_.goals[i])) || has_goal;
        std::vector<const Marker*> playable;
        for (const Marker& start : level_.starts)
            if (check_start(start, has_ground && !starts.holds_up(start)) && has_goal && has_ground)
                playable.push_back(&start);
        return playable;
    }

private:
    // Returns false if the finding is an error.
    bool report(Code code, const Marker& marker, std::string_view message, std::string remedy,
                std::optional<Severity> severity = {}) {
        const MapPart& source = derived_.provenance.of(marker);
        return log_.add({code, map_.at(source.line), fmt::format("{} at {}", message, place_text(marker.cell)),
                         std::move(remedy), cell_of(marker.cell), severity},
                        source) != Severity::error;
    }

    // Most games drop their player in, or hang a goal in the air, on purpose. Only a deadly fall is a warning.
    void report_floating(Code code, const Marker& marker, const Box& box, std::string_view message) {
        constexpr Length usual_drop = 2;  // In tiles.
        const std::optional<Length> drop = safe_drop(world_, box);
        const bool is_from_settings = derived_.provenance.of(marker).layer == nullptr;
        // A wide goal across a pit is an exit to fall into.
        const bool is_wide_goal = code == Code::goal_floating && box.right - box.left > usual_drop * world_.tile;
        if (!drop && !is_wide_goal)
            report(code, marker, message, "Only a pit or a hazard is below it. Move it over safe ground.");
        else
            report(code, marker, message, "Move it down onto the ground.",
                   is_from_settings || !drop || *drop < usual_drop * world_.tile ? Severity::off : Severity::note);
    }

    std::string blocker(const Box& box) const {
        const Layer* layer = find_blocking_layer(derived_, world_.player.pixels(box));
        if (!layer && std::ranges::count(world_.pieces.find(box), true, &Piece::is_map_edge) > 0)
            return "the wall at the map's edge";
        const auto is_there = [&](const Gate& gate) { return gate.marker.bounds.touches(world_.player.pixels(box)); };
        if (!layer) return std::ranges::any_of(level_.gates, is_there) ? "a gate" : "something solid";
        return fmt::format("a solid {} of layer {}", layer->kind == LayerKind::tiles ? "tile" : "object",
                           quote(layer->name));
    }

    void check_teleports() {
        for (std::size_t i = 0; i < level_.teleports.size(); ++i)
            if (world_.destinations[i].blocked)
                report(Code::mechanic_invalid, level_.teleports[i].marker,
                       "the player does not fit at the target of the teleport",
                       "Move the target into the open; until then the teleport does nothing.");
    }

    bool check_start(const Marker& start, bool needs_ground) {
        if (!level_.play_area.contains(start.cell)) {
            report(Code::marker_outside, start, "the start is off the map,", "Move it onto the map.");
            return false;
        }
        const Placement placement = place_body(world_, start);
        const Box body = world_.box_of(placement.body);
        const Player& player = world_.player;
        if (!placement.fits) {
            report(
                Code::start_blocked, start, "the start is inside " + blocker(body),
                fmt::format("Move it to where a body of {} by {} pixels fits{}.", brief(player.pixels(player.width)),
                            brief(player.pixels(player.height)),
                            start.bounds.height == 0 && start.outline.empty() ? ", with its feet on the point" : ""));
            return false;
        }
        if (placement.lifted > 0 && !level_.starts_are_arrivals)
            report(Code::start_sunk, start,
                   fmt::format("the start is sunk {} px into the floor",
                               brief(std::max(player.pixels(placement.lifted), 0.01))),
                   "Move it up by that much; the smoke test did so.",
                   player.pixels(placement.lifted) <= harmless_depth ? std::optional{Severity::off} : std::nullopt);
        if (level_.starts_are_arrivals) return true;
        if (needs_ground && is_floating(world_, body))
            report_floating(Code::start_floating, start, body, "the start has nothing to stand on");
        const bool on_goal = !world_.goal_pieces.find(body).empty();
        return !on_goal || needs_coins_ ||
               report(Code::start_on_goal, start, "the start overlaps a goal", "Move them apart.");
    }

    bool check_goal(std::size_t index, bool needs_ground) {
        const Marker& goal = level_.goals[index];
        const Box& box = world_.goals[index];
        if (goal.edge) return true;
        const bool outside =
            goal.outline.empty() ? !box.overlaps(world_.bounds) : !level_.play_area.contains(goal.cell);
        if (outside) return report(Code::marker_outside, goal, "the goal is off the map,", "Move it onto the map.");
        if (is_buried(world_, index))
            return report(Code::goal_blocked, goal, "the goal is inside " + blocker(box), "Move it into the open.");
        if (needs_ground && is_floating(world_, box))
            report_floating(Code::goal_floating, goal, box, "the goal has nothing under it");
        return true;
    }

    const Map& map_;
    const DerivedLevel& derived_;
    const Level& level_;
    const World& world_;
    bool needs_coins_;
    FindingsLog& log_;
};

}  // namespace

std::vector<const Marker*> check_markers(const Map& map, const DerivedLevel& derived, const World& world,
                                         const SmokeSettings& smoke, FindingsLog& log) {
    return MarkerChecks{map, derived, world, smoke, log}.run();
}

}  // namespace tilec
