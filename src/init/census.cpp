#include "init/census.hpp"

#include "base/parallel.hpp"
#include "init/terrain.hpp"

#include <algorithm>

namespace tilec {

Census take_census(Workspace& workspace, const Survey& survey, const Reading& reading) {
    struct Parts {
        std::optional<Marker> start;
        bool is_played = false, has_goal = false, has_ground = false;
    };
    std::vector<Parts> maps(survey.maps.size());
    parallel_for(maps.size(), [&](std::size_t i) {
        const Level level = reading.level_of(load(workspace, survey.maps[i].input).map);
        maps[i] = {level.starts.empty() ? std::nullopt : std::optional{level.starts.front()},
                   level.mode != Mode::scenery, !level.goals.empty(), count_ground(level) > 0};
    });

    const bool most_are_whole =
        2 * std::ranges::count_if(maps, [](const Parts& map) { return map.start && map.has_goal; }) > std::ssize(maps);
    const bool has_arrivals = reading.doors && reading.doors->names_arrivals();
    Census census;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const Parts& map = maps[i];
        const std::string& path = survey.maps[i].path;
        if (!map.is_played) continue;
        if (most_are_whole && !map.start && !map.has_goal && !has_arrivals) {
            census.scenery.push_back(path);
            continue;
        }
        if (!map.start && !has_arrivals) census.without_start.push_back(path);
        if (!map.has_goal) census.without_goal.push_back(path);
        if (!map.has_ground) ++census.without_ground;
        // A start that comes from the map has a source.
        if (reading.starts_at_left && map.start && map.start->source == 0)
            census.left_starts.emplace_back(path, map.start->cell);
    }
    return census;
}

}  // namespace tilec
