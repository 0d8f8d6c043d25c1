#include "init/reading.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "init/terrain.hpp"
#include "level/derive.hpp"
#include "level/markers.hpp"

#include <algorithm>

namespace tilec {

std::vector<std::string> Guess::values() const {
    std::vector<std::string> all;
    all.reserve(chosen.size() + kept.size());
    for (const Option& option : chosen) all.push_back(option.value);
    for (const std::string& selector : kept)
        if (!chosen.empty() && std::ranges::count(all, selector) == 0) all.push_back(selector);
    return all;
}

Mode Reading::mode_for(const Geometry& geometry) const {
    return geometry.orientation == Orientation::orthogonal ? mode : Mode::top_down;
}

Level Reading::level_of(const Map& map) const {
    LevelSettings settings;
    settings.project_mode = mode_for(map.geometry);
    for (const auto& [role, guess] : roles) {
        RoleSetting& setting = settings.roles[static_cast<std::size_t>(role)];
        for (const std::string& value : guess.values()) {
            if (value == right_edge) setting.places.emplace_back(Side::right);
            else setting.selectors.emplace_back(value);
        }
    }
    Level level = level_or_nothing(map, settings);
    if (starts_at_left && level.starts.empty())
        if (const auto cell = first_standing_place(level)) level.starts.push_back(marker_of(level.geometry, *cell));
    return level;
}

std::vector<Level> Reading::levels_of(const Survey& survey) const {
    std::vector<Level> levels(survey.sample.size());
    parallel_for(levels.size(), [&](std::size_t i) { levels[i] = level_of(survey.sample[i].map); });
    return levels;
}

std::map<std::string, std::size_t> found_by_words(const Survey& survey, Role role) {
    std::map<std::string, std::size_t> counts;
    for (const SampleMap& sample : survey.sample) {
        std::set<std::string> here;
        for (const RoleMatch& match : sample.matches)
            if (match.role == role && here.insert(match.selector).second) ++counts[match.selector];
    }
    return counts;
}

bool is_found_by_words(const Survey& survey, Role role, const Group& group) {
    return std::ranges::any_of(found_by_words(survey, role),
                               [&](const auto& found) { return equal_ignoring_case(found.first, group.selector); });
}

void keep_common_words(const Survey& survey, Role role, Guess& guess) {
    std::set<std::string> selectors;
    for (const SampleMap& sample : survey.sample)
        for (const RoleMatch& match : sample.matches)
            if (match.role == role && match.trust == Trust::common && selectors.insert(to_lower(match.selector)).second)
                guess.kept.push_back(match.selector);
}

}  // namespace tilec
