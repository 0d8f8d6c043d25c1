#pragma once

#include "level/collision.hpp"
#include "map/geometry.hpp"

#include <optional>

namespace tilec {

enum class Mode : std::uint8_t { platformer, top_down, scenery };
template <>
inline constexpr auto names_of<Mode> = spellings("platformer", "top-down", "scenery");

enum class Side : std::uint8_t { left, right, top, bottom };
template <>
inline constexpr auto names_of<Side> = spellings("left", "right", "top", "bottom");

inline constexpr double max_speed = 100'000;  // Of anything that moves, in pixels a second.

// Something that the player starts at or touches.
struct Marker {
    Rect bounds;                   // On the screen; a point has no size.
    Cell cell;                     // The cell of its centre.
    std::vector<Point> outline;    // What it covers, unless that is an upright box on an orthogonal map.
    std::optional<Side> edge;      // For a goal that is an edge of the map.
    std::optional<int> object_id;  // Unless it is a tile on a layer, or the settings place it.
    std::uint32_t source = 0;      // An index into Provenance::sources. It has no effect on play.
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

// All that decides how a map plays, except the player. It is a plain value, and does not refer to its map.
struct Level {
    Geometry geometry;
    Mode mode = Mode::platformer;
    CellRect area;
    CellRect play_area;      // On an infinite map this also includes the markers and collision outside all chunks.
    bool walled_in = false;  // The map itself says that everything outside it is solid.
    Collision collision;
    std::vector<Marker> starts, goals, coins;
    bool starts_are_arrivals = false;  // The starts are where the doors of other maps lead.
    std::vector<Spring> springs;
    std::vector<Teleport> teleports;
    std::vector<Gate> gates;
    std::vector<MovingPlatform> moving_platforms;
};

}  // namespace tilec
