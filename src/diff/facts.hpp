#pragma once

#include "diff/change.hpp"
#include "map/map.hpp"

// What each part of a map means, as named values that do not depend on how its file writes them.
namespace tilec {

struct Fact {
    std::string name, value;
    std::string file;  // Where the value is a path: the file it leads to.
    bool is_in_pixels = false;
};
using Facts = std::vector<Fact>;

// Paths are relative to `folder`, which is the map's.
Facts facts_of(const Map& map, const Path& folder);
Facts facts_of(const Tileset& tileset, const Path& folder);
Facts facts_of(const Tile& tile, const Path& folder);
Facts facts_of(const PlacedLayer& placed, const Path& folder);
// Without its id and its tile, which mean something only within their map.
Facts facts_of(const Object& object, const Path& folder);

// A path is unchanged if it is written the same or leads to the same file, so either map may have been moved.
std::vector<FieldChange> compare(const Facts& before, const Facts& after);
// Describes a thing that was added or removed, by the facts in which it differs from a blank one.
std::vector<FieldChange> notable(const Facts& facts, const Facts& blank, Change::Kind kind);
// Equal for equal facts.
std::string fingerprint(const Facts& facts);

}  // namespace tilec
