#pragma once

#include "init/evidence.hpp"
#include "init/survey.hpp"

#include <map>

namespace tilec {

inline constexpr std::string_view right_edge = "edge:right";

// What one setting should say.
struct Guess {
    std::vector<Option> chosen;
    std::vector<Option> others;     // The best first.
    std::vector<std::string> kept;  // Selectors for common words, which the setting would switch off.

    // The setting's list. It is empty if no setting is needed.
    std::vector<std::string> values() const;
};

struct DoorGuess {
    Option select;
    std::string map_property, target_property, column_property, row_property;
    Group doors;

    bool names_arrivals() const { return !target_property.empty() || !column_property.empty(); }
};

// One way to understand a project's maps.
struct Reading {
    Mode mode = Mode::platformer;
    Guess view;  // The evidence on the mode.
    std::map<Role, Guess> roles;
    bool starts_at_left = false;  // Nothing marks the start, so it is the first place to stand on.
    std::optional<DoorGuess> doors;

    // The mode of a map that does not state its own.
    Mode mode_for(const Geometry& geometry) const;
    // The level that the settings of this reading would give. It is empty if it is past a limit.
    Level level_of(const Map& map) const;
    // The same for each map of the sample.
    std::vector<Level> levels_of(const Survey& survey) const;
};

// The selectors by which tilec's words find a role with no settings, and in how many maps of the sample.
std::map<std::string, std::size_t> found_by_words(const Survey& survey, Role role);
bool is_found_by_words(const Survey& survey, Role role, const Group& group);
// Sets Guess::kept.
void keep_common_words(const Survey& survey, Role role, Guess& guess);

}  // namespace tilec
