#pragma once

#include "level/provenance.hpp"

#include <set>

// The tilec.toml that `tilec init` writes.
namespace tilec {

// What one map shows of a project's conventions.
struct MapSurvey {
    std::string path;
    std::optional<Geometry> geometry;  // None if the map cannot be read.
    Mode mode = Mode::platformer;
    std::vector<RoleMatch> matches;
    std::vector<Candidate> candidates;
    std::set<std::string> tile_layers, things;  // As selectors; `things` are objects that a map has one of.

    std::set<std::string> names;                 // Of objects.
    std::set<std::array<std::string, 3>> texts;  // An object's selector, a property's name, and its value's stem.
};

using ProjectSurvey = std::vector<MapSurvey>;

MapSurvey survey_map(const Map& map, const DerivedLevel& derived);

struct StarterSettings {
    std::string text;
    std::size_t open_questions = 0;
};

// A short tilec.toml: what was found as comments, and what could not be decided as lines to choose from.
StarterSettings starter_settings(const ProjectSurvey& maps);

}  // namespace tilec
