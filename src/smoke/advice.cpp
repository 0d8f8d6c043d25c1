#include "smoke/advice.hpp"

#include "base/text.hpp"
#include "smoke/prove.hpp"

#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace tilec {
namespace {

struct Trial {
    World world;
    Body body;
    Route route;

    bool passes() const { return route.verdict == Verdict::reached; }
};

// Dozens of players are tried, so each gets a small share of the budget.
std::int64_t trial_budget(const Course& course) {
    return course.smoke.budget / 40;
}

Trial try_player(const Course& course, const PlayerSettings& player, const Marker& start, std::int64_t work) {
    Trial trial{build_world(course.level, {player, course.physics.edges})};
    const Placement placement = place_body(trial.world, start);
    Budget budget{work};
    trial.body = placement.body;
    trial.route = placement.fits ? prove({trial.world, trial.body, course.smoke.collect_coins}, budget).route
                                 : Route{Verdict::unreachable};
    return trial;
}

Verdict try_weaker(const Course& course, const Player& player, const Marker& start, int jump_percent, int run_percent,
                   std::int64_t work) {
    PlayerSettings weaker = spelt_out(course.physics.player, player);
    *weaker.jump_speed *= 1 - jump_percent / 100.0;
    for (std::optional<double>* speed : {&weaker.air_jump_speed, &weaker.wall_jump_speed})
        if (*speed) **speed *= 1 - jump_percent / 100.0;
    *weaker.run_speed *= 1 - run_percent / 100.0;
    return try_player(course, weaker, start, work).route.verdict;
}

// Narrows down from a value that works and one that does not, and returns the last that worked.
template <class Works>
int bisect(int good, int bad, Works&& works) {
    while (std::abs(good - bad) > 1) {
        const int middle = (good + bad) / 2;
        (works(middle) ? good : bad) = middle;
    }
    return good;
}

// By how much the floor under `ledge` is too high for all bodies of `bound`, if that is at most `most`.
std::optional<std::string> describe_ledge(const Course& course, const World& world, const Bound& bound,
                                          const Body& ledge, Length most) {
    const std::vector<Piece> floors = world.pieces.find(world.box_of(ledge).moved(0, 1), ledge.keys);
    const auto floor = std::ranges::find_if(floors, &Piece::is_floor);
    if (floor == floors.end()) return std::nullopt;
    const Box over = world.touching(floor->box).grown(1, 0);
    std::optional<std::pair<Length, Length>> best;  // How far below the ledge the body stays, and at which x.
    for (const Bound::Trace& trace : bound.traces) {
        if (trace.positions.left >= over.right || trace.positions.right <= over.left ||
            trace.positions.bottom <= ledge.y)
            continue;
        const std::pair found{trace.positions.top - ledge.y,
                              std::clamp(ledge.x, trace.positions.left, trace.positions.right - 1)};
        best = std::min(best.value_or(found), found);
    }
    if (!best || best->first <= 0 || best->first > most) return std::nullopt;
    const Length x = std::clamp(best->second + world.player.width / 2, floor->box.left, floor->box.right - 1);
    const Cell cell = course.level.geometry.cell_at({world.player.pixels(x), world.player.pixels(floor->box.top)});
    return fmt::format("the ledge at column {}, row {} is {} px too high", cell.x, cell.y,
                       brief(std::ceil(world.player.pixels(best->first))));
}

// The first floor of the better player's route that its higher jump explains.
std::optional<std::string> find_ledge(const Course& course, const World& world, const Bound& bound,
                                      const Trial& better) {
    constexpr int most_tried = 64;
    const Player& player = world.player;
    const Length gain = player.length(measure_jump(better.world.player).height - measure_jump(player).height) *
                            (player.jumps.in_air + 1) +
                        player.pixel;
    std::optional<std::string> text;
    Length fall = 0;
    int tried = 0;
    play(better.world, better.body, better.route.replay, course.smoke.collect_coins, [&](const Body& body) {
        const bool lands = std::exchange(fall, body.vy) > 0 && body.vy == 0;
        const auto holds_body = [&](const Bound::Node& node) {
            return node.rest && node.positions.contains(body.position());
        };
        if (lands && !text && tried < most_tried && std::ranges::none_of(bound.nodes, holds_body) && ++tried > 0)
            text = describe_ledge(course, world, bound, body, gain);
    });
    return text;
}

}  // namespace

Verdict try_weaker(const Course& course, const Player& player, const Marker& start, int percent) {
    return try_weaker(course, player, start, percent, percent, course.smoke.budget);
}

Margin find_margin(const Course& course, const Player& player, const Marker& start, std::int64_t work_of_verdict) {
    // A weaker player's route is at least as hard to find, and each stage gets only a part of the budget.
    const std::int64_t work = std::min(std::max(trial_budget(course), 8 * work_of_verdict), course.smoke.budget);
    Margin margin;
    const auto weakest = [&](int jump_share, int run_share, int bad) {
        Verdict first_beyond = Verdict::unreachable;
        const int percent = bisect(0, bad, [&](int each) {
            const Verdict verdict = try_weaker(course, player, start, jump_share * each, run_share * each, work);
            if (verdict != Verdict::reached) first_beyond = verdict;
            return verdict == Verdict::reached;
        });
        margin.may_be_larger = margin.may_be_larger || first_beyond == Verdict::undecided;
        return percent;
    };
    constexpr int most = 90;
    margin.jump = weakest(1, 0, most + 1);
    margin.run = weakest(0, 1, most + 1);
    margin.both = weakest(1, 1, std::min(margin.jump, margin.run) + 1);
    return margin;
}

std::vector<std::string> find_repairs(const Course& course, const World& world, const Marker& start,
                                      const Bound& bound) {
    struct Change {
        std::string_view name;
        std::optional<double> PlayerSettings::*setting;
        double furthest;  // As a factor.
    };
    constexpr std::array changes{
        Change{"jump_speed", &PlayerSettings::jump_speed, 2}, Change{"run_speed", &PlayerSettings::run_speed, 2},
        Change{"width", &PlayerSettings::width, 0.5}, Change{"height", &PlayerSettings::height, 0.5}};
    std::vector<std::string> repairs;
    for (const Change& change : std::span{changes}.subspan(world.has_gravity() ? 0 : 2)) {
        PlayerSettings player = spelt_out(course.physics.player, world.player);
        const double now = *(player.*change.setting);
        std::optional<Trial> best;
        const auto works = [&](int value) {
            player.*change.setting = value;
            Trial trial = try_player(course, player, start, trial_budget(course));
            const bool found = trial.passes();
            if (found) best = std::move(trial);
            return found;
        };
        const int furthest = static_cast<int>(std::ceil(now * change.furthest));
        if (!works(furthest)) continue;
        const int value =
            bisect(furthest, static_cast<int>(change.furthest > 1 ? std::floor(now) : std::ceil(now)), works);
        if (change.setting == &PlayerSettings::jump_speed)
            if (auto ledge = find_ledge(course, world, bound, *best)) repairs.push_back(std::move(*ledge));
        repairs.push_back(fmt::format("reachable with {} {} (it is {})", change.name, value, brief(now)));
    }

    return repairs;
}

JumpSize measure_jump(const Player& player) {
    Length vy = -player.jumps.ground, frames = player.jumps.hold_frames, y = vy * frames, top = y;
    do {
        vy = std::min(vy + (vy < 0 ? player.gravity : player.fall_gravity), player.max_fall);
        // At the top speed of falling, the rest of the way is one division.
        const Length steps = vy == player.max_fall ? -y / vy + 1 : 1;
        y += vy * steps;
        frames += steps;
        top = std::min(top, y);
    } while (y <= 0);
    return {player.pixels(-top), player.pixels(player.run) * static_cast<double>(frames)};
}

}  // namespace tilec
