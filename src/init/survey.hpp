#pragma once

#include "project/steps.hpp"

#include <deque>
#include <set>

// What the maps of a project hold, before anything is guessed.
namespace tilec {

// A map of the sample. The guesses look only at these, so their cost does not grow with the project.
struct SampleMap {
    // A small object, or a tile of a nearly empty layer: the kind of thing that designers put on the ground.
    struct Prop {
        Subject subject;
        Rect box;
    };

    std::string path;
    Map map;
    std::vector<PlacedLayer> layers;
    std::vector<Prop> props;
    std::vector<RoleMatch> matches;  // What tilec's words find with no settings.
    std::vector<Candidate> candidates;
};

// All that one selector names in the sample.
struct Group {
    enum class Kind : std::uint8_t { tile_layer, object_layer, label, tile };  // A label is a class, name or property.

    struct InMap {
        std::size_t count = 0;        // Of cells and objects.
        std::size_t bare_shapes = 0;  // Objects with an area but no picture, and no name but one for ground.
        std::vector<Rect> boxes;      // Of the first ones.
    };

    std::string selector;
    Kind kind = Kind::label;
    std::string name;        // The words in the selector.
    std::string layer_name;  // Of the first member.
    std::vector<InMap> in;   // For each map of the sample.

    std::size_t map_count() const;
    std::size_t member_count() const;
};

struct Survey {
    struct Entry {
        Input input;
        std::string path;  // From the project's folder.
        Geometry geometry;
    };

    std::vector<Entry> maps;           // All that can be read, except the exports.
    std::vector<std::string> exports;  // Those that have a .tmx of the same name.
    std::vector<FileReport> unreadable;
    std::set<std::string> object_names;

    std::deque<SampleMap> sample;  // A deque, as each points into itself.
    std::vector<Group> groups;
};

Survey survey_project(Workspace& workspace, const Path& folder);

// Whether the selector can be written into the settings, and then matches the subject.
bool can_select(const std::string& selector, const Subject& subject);

// Up to `most` indices below `count`, evenly spread.
std::vector<std::size_t> spread_indices(std::size_t count, std::size_t most);

}  // namespace tilec
