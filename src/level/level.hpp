#pragma once

#include "level/collision.hpp"
#include "level/player_settings.hpp"
#include "map/geometry.hpp"

#include <optional>

namespace tilec {

enum class Mode : std::uint8_t { platformer, top_down, scenery };
template <>
inline constexpr auto names_of<Mode> = spellings("platformer", "top-down", "scenery");

enum class Side : std::uint8_t { left, right, top, bottom };
template <>
inline constexpr auto names_of<Side> = spellings("left", "right", "top", "bottom");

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
    double phase = 0;  // The part of the closed path that lies behind it at the start, from 0 to 1.
    bool is_solid = false;
};

// A hazard that patrols or blinks, or both. Times are in seconds.
struct MovingHazard {
    Marker marker;
    std::vector<Point> path;  // As a platform's; empty if it stays where it is.
    double speed = 0, phase = 0;
    double on_time = 0, off_time = 0;  // It blinks if both are positive.
    double time_offset = 0;            // How far into its on_time, and then its off_time, it is at the start.
    double bounce_speed = 0;           // If positive, a player who lands on it is thrown up.
};

// A touch on any side, a jump from below, or a dash.
enum class BreakBy : std::uint8_t { touch, jump, dash };
template <>
inline constexpr auto names_of<BreakBy> = spellings("touch", "jump", "dash");

// A solid box that the player can remove for good.
struct Breakable {
    Marker marker;
    BreakBy by = BreakBy::touch;
};

// Where the player moves differently.
struct Zone {
    std::vector<Marker> areas;
    PlayerSettings player;  // The numbers that differ there.
    Point push;             // In pixels a second.
    std::optional<double> swim_speed;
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
    std::vector<MovingHazard> moving_hazards;
    std::vector<Breakable> breakables;
    std::vector<Zone> zones;
    std::vector<Marker> turning_walls;  // They turn a player who runs by itself.
    std::vector<Marker> goal_needs;     // A goal counts only once all these have been touched.
};

}  // namespace tilec
