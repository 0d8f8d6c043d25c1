#pragma once

#include "level/collision.hpp"
#include "level/role.hpp"
#include "map/map.hpp"

namespace tilec {

enum class Mode : std::uint8_t { platformer, top_down, scenery };
template <>
inline constexpr auto names_of<Mode> = spellings("platformer", "top-down", "scenery");

enum class Side : std::uint8_t { left, right, top, bottom };
template <>
inline constexpr auto names_of<Side> = spellings("left", "right", "top", "bottom");

// Something in the map that the player starts at or touches.
struct Marker {
    Rect bounds;  // On the screen; a point has no size.
    Cell cell;    // The cell of its centre.
    int line = 0;
    const Object* object = nullptr;  // Null for a tile on a layer, and for a marker that the settings place.
    const Layer* layer = nullptr;    // Null for a marker that the settings place.
    std::vector<Point> outline;      // What it covers, unless that is an upright box on an orthogonal map.
    std::optional<Side> edge;        // For a goal that is an edge of the map.
    std::optional<int> object_id;    // Unless it is a tile on a layer, or the settings place it.
    std::uint32_t source = 0;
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

inline constexpr std::string_view by_the_settings = "the settings";

// Why things were given a role: one entry for each word or setting that matched.
struct Reading {
    Role role;
    std::string selector;   // As the settings would spell it: "class:start".
    std::string reason;     // "tilec's own word", "a common word" or "the settings".
    std::size_t count = 0;  // Objects and, layer by layer, different tiles.
};

// Something that may have a role that nothing else fills, but that tilec will not guess at.
struct Candidate {
    std::vector<Role> roles;
    std::string selector;
    int line = 0;
    const Layer* layer = nullptr;
};

// A mechanic that was left out because it lacks a target, key, path or speed.
struct IdleMechanic {
    Marker marker;
    Finding finding;
};

// What is solid on one layer.
struct SolidLayer {
    const Layer* layer = nullptr;
    Point offset;
    std::vector<std::uint32_t> tiles;  // The numbers of those that fill their cell, rising.
    std::vector<Rect> shapes;          // The boxes around all else.
};

// What a game needs beyond the map itself. It points into the map, which must outlive it.
struct Level {
    Mode mode = Mode::platformer;
    CellRect area;
    CellRect play_area;  // On an infinite map this also takes in the markers and collision outside all chunks.
    Collision collision;
    std::vector<Marker> starts, goals, coins;
    std::vector<Spring> springs;
    std::vector<Teleport> teleports;
    std::vector<Gate> gates;
    std::vector<MovingPlatform> moving_platforms;

    Geometry geometry;
    bool mode_is_default = false;
    bool walled_in = false;                 // The map itself says that all outside it is solid.
    bool starts_are_arrivals = false;       // The starts are where the doors of other maps lead.
    std::vector<std::uint32_t> used_tiles;  // The numbers of all tiles on layers and objects, rising.
    std::vector<SolidLayer> solid_layers;
    std::vector<Reading> readings;
    std::vector<Candidate> candidates;
    std::vector<IdleMechanic> problems;
};

}  // namespace tilec
