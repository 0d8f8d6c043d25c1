#include "init/trials.hpp"

#include "base/parallel.hpp"
#include "smoke/prove.hpp"

#include <algorithm>

namespace tilec {
namespace {

constexpr std::int64_t trial_work = 1'000'000;  // A sixtieth of the smoke test's default budget.
constexpr std::size_t levels_per_option = 4;
constexpr int steps_per_tile = 2;  // Jumps are tried in these steps of height.
constexpr int strong_jump = 6 * steps_per_tile;
constexpr double shortest_level = 0.5;  // In seconds.

enum class Outcome : std::uint8_t { unplayable, not_finished, finished, won_at_once };

bool is_finished(Outcome outcome) {
    return outcome == Outcome::finished || outcome == Outcome::won_at_once;
}

// From the first start, with the default player or with one whose jump is so many steps high.
Outcome try_level(const Level& level, std::optional<int> jump) {
    if (level.starts.empty() || level.goals.empty() || level.mode == Mode::scenery) return Outcome::unplayable;
    PhysicsSettings physics;
    if (jump) physics.player.jump_height = static_cast<double>(*jump) * level.geometry.tile_height / steps_per_tile;
    try {
        const World world = build_world(level, physics);
        const Placement placement = place_body(world, level.starts.front());
        if (!placement.fits) return Outcome::unplayable;
        Budget budget{trial_work};
        const Route route = prove({world, placement.body}, budget).route;
        if (route.verdict != Verdict::reached) return Outcome::not_finished;
        return frames_of(route.replay) < world.player.frames(shortest_level) ? Outcome::won_at_once : Outcome::finished;
    } catch (const Failure&) {
        return Outcome::unplayable;  // It is past a limit, which `tilec check` reports.
    }
}

// A higher jump is not always better, as it may hit a hazard, so this goes up in stages before it narrows down.
std::optional<int> least_jump(const Level& level) {
    constexpr std::array stages{2, 4, 6, 8, highest_trial_jump};
    int too_low = 0;
    for (const int tiles : stages) {
        int enough = tiles * steps_per_tile;
        if (!is_finished(try_level(level, enough))) {
            too_low = enough;
            continue;
        }
        while (enough - too_low > 1) {
            const int middle = (enough + too_low) / 2;
            (is_finished(try_level(level, middle)) ? enough : too_low) = middle;
        }
        return enough;
    }
    return std::nullopt;
}

}  // namespace

void add_trial(const Survey& survey, const Reading& reading, Option& option) {
    const std::vector<std::size_t> maps = spread_indices(survey.sample.size(), levels_per_option);
    std::vector<Outcome> outcomes(maps.size());
    parallel_for(maps.size(), [&](std::size_t i) {
        outcomes[i] = try_level(reading.level_of(survey.sample[maps[i]].map), strong_jump);
    });
    const auto count = [&](Outcome outcome) { return static_cast<std::size_t>(std::ranges::count(outcomes, outcome)); };
    option.add(Clue::finishes, count(Outcome::finished), maps.size());
    option.add(Clue::finishes_at_once, count(Outcome::won_at_once), maps.size());
}

Playtest playtest(const Survey& survey, const Reading& reading) {
    const std::vector<Level> levels = reading.levels_of(survey);
    std::vector<Outcome> outcomes(levels.size());
    std::vector<std::optional<int>> jumps(levels.size());
    const auto needs_jump = [&](std::size_t i) {
        return outcomes[i] != Outcome::unplayable && levels[i].mode == Mode::platformer;
    };
    parallel_for(levels.size(), [&](std::size_t i) {
        outcomes[i] = try_level(levels[i], std::nullopt);
        if (needs_jump(i)) jumps[i] = least_jump(levels[i]);
    });

    Playtest result;
    const auto hardest = std::ranges::max_element(jumps);
    const std::optional<int> jump = hardest == jumps.end() ? std::nullopt : *hardest;
    if (jump) {
        result.weakest_jump = static_cast<double>(*jump) / steps_per_tile;
        const SampleMap& sample = survey.sample[static_cast<std::size_t>(hardest - jumps.begin())];
        result.hardest = sample.path;
        result.tile_height = sample.map.geometry.tile_height;
    }
    parallel_for(levels.size(), [&](std::size_t i) {
        if (jumps[i] && jumps[i] != jump && !is_finished(try_level(levels[i], jump))) jumps[i].reset();
    });
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (outcomes[i] != Outcome::unplayable) ++result.levels;
        if (is_finished(outcomes[i])) ++result.finished;
        if (needs_jump(i) && !jumps[i]) result.unfinished.push_back(survey.sample[i].path);
    }
    return result;
}

}  // namespace tilec
