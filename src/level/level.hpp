#pragma once

#include "level/collision.hpp"
#include "level/role.hpp"
#include "map/map.hpp"

namespace tilec {

enum class Mode : std::uint8_t { platformer, top_down, scenery };
template <>
inline constexpr auto names_of<Mode> = spellings("platformer", "top-down", "scenery");

// Something in the map that the player starts at or touches.
struct Marker {
    Rect bounds;  // On the screen; a point has no size.
    Cell cell;    // The cell of its centre.
    int line = 0;
    const Object* object = nullptr;  // Null for a tile on a layer, and for a marker that the settings place.
    const Layer* layer = nullptr;    // Null for a marker that the settings place.
};

struct Spring {
    Marker marker;
    double speed = 0;
};

struct Teleport {
    Marker marker, target;
};

struct Gate {
    Marker marker, key;
};

struct MovingPlatform {
    Marker marker;
    std::vector<Point> path;  // Of its top-left corner; from the last point it returns to the first.
    double speed = 0;
};

// Why things were given a role: one entry for each word or setting that matched.
struct Reading {
    Role role;
    std::string selector;  // As the settings would spell it: "class:start".
    std::string reason;    // "tilec's own word", "a common word" or "the settings".
    std::size_t count = 0;
};

// Something that may have a role that nothing else fills, but that tilec will not guess at.
struct Candidate {
    std::vector<Role> roles;
    std::string selector;
    int line = 0;
};

// What a game needs beyond the map itself. It points into the map, which must outlive it.
struct Level {
    Mode mode = Mode::platformer;
    CellRect area;
    Collision collision;
    std::vector<Marker> starts, goals, coins;
    std::vector<Spring> springs;
    std::vector<Teleport> teleports;
    std::vector<Gate> gates;
    std::vector<MovingPlatform> moving_platforms;

    std::vector<Reading> readings;
    std::vector<Candidate> candidates;
    Findings problems;  // Mechanics that were left out because they lack a target, key, path or speed.
};

}  // namespace tilec
