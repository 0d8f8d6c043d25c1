#pragma once

#include "level/level.hpp"
#include "level/vocabulary.hpp"
#include "map/map.hpp"

namespace tilec {

// The part of a map that something came from.
struct MapPart {
    int line = 0;
    const Layer* layer = nullptr;    // Null for what the settings place.
    const Object* object = nullptr;  // Null for a tile on a layer, too.
};

// A word or setting that gave things a role.
struct RoleMatch {
    Role role;
    std::string selector;  // As it would be written in the settings: "class:start".
    Trust trust;
    std::size_t count = 0;  // Objects and, layer by layer, different tiles.
};

// Something that may have a role that nothing else fills, but that tilec will not guess at.
struct Candidate {
    std::vector<Role> roles;
    std::string selector;
    MapPart source;
};

// Something with a role that is left out of the level, or does not work as intended.
struct RoleProblem {
    Finding finding;
    MapPart source;
};

// Something that moves in the game, but stands still in the level because its motion is not known.
struct Frozen {
    Role role;
    Cell cell;
    MapPart source;
};

// What is solid on one layer.
struct SolidLayer {
    const Layer* layer = nullptr;
    Point offset;
    std::vector<std::uint32_t> tiles;  // The numbers of those that fill their cell, rising.
    std::vector<Rect> shapes;          // The boxes around everything else.
};

// How a level came from its map, for findings and reports. It points into the map's layers, which must outlive it.
struct Provenance {
    std::vector<MapPart> sources;           // Of the markers. The first is the map itself.
    std::vector<std::uint32_t> used_tiles;  // The numbers of all tiles on layers and objects, rising.
    std::vector<SolidLayer> solid_layers;
    std::vector<RoleMatch> matches;
    std::vector<Candidate> candidates;
    std::vector<RoleProblem> problems;
    std::vector<Frozen> frozen;
    bool mode_is_default = false;

    const MapPart& of(const Marker& marker) const { return sources[marker.source]; }
    // Records where the marker came from.
    void attach(Marker& marker, const MapPart& source) {
        marker.source = static_cast<std::uint32_t>(sources.size());
        sources.push_back(source);
    }
};

struct DerivedLevel {
    Level level;
    Provenance provenance;
};

}  // namespace tilec
