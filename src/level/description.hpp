#pragma once

#include "level/level.hpp"

#include <functional>
#include <string>
#include <variant>

namespace tilec {

struct Map;
struct Subject;

// Another thing in the map: an object by its id or its name, or a place in pixels.
using Link = std::variant<std::int64_t, std::string, Rect>;

// How the player moves in a zone.
struct ZoneEffect {
    PlayerSettings player;  // Only fields that may vary.
    Point push;
    std::optional<double> swim_speed;

    friend bool operator==(const ZoneEffect&, const ZoneEffect&) = default;
};

// Where a door leads, as written.
struct Door {
    std::string map, target;  // With no map, its own. The target is an object's name or id.
    std::optional<Cell> cell;
};

// One role of a tile or object, with all that the role needs. Properties, settings and the script each produce these.
// What is unset is taken from the thing's properties, or else from the settings; what a role cannot use has no effect.
//
// Speeds, times and a zone's numbers are in the game's units. Places are in the map's pixels; for a tile on a layer,
// `bounds`, `points` and `path` count from the top-left corner of each cell that has it.
struct Description {
    std::optional<Role> role;  // With neither this nor `door`, the thing is ignored.

    // In place of the thing's own shape.
    std::optional<Rect> bounds;
    std::vector<Point> points;
    bool closed = true;  // Whether `points` is a polygon, and not a line.

    std::optional<double> speed;  // Of a spring, or along the path.
    std::vector<Point> path;      // Of the top-left corner; it closes.
    std::optional<double> phase;  // The part of the path that lies behind it at the start, from 0 to 1.
    std::optional<bool> solid;    // Of a moving platform.
    std::optional<double> on_time, off_time, time_offset, bounce_speed;  // Of a hazard or enemy.
    std::optional<Link> target, key;                                     // Of a teleport, and of a gate.
    std::vector<Link> needs;                                             // Of a goal.
    std::optional<BreakBy> breaks_by;
    ZoneEffect zone;
    std::optional<Door> door;
};

// Asked about each object, and about each different tile of each layer. No descriptions leave the thing to the
// settings. Doors, zones and turning walls add to what the settings say; anything else replaces it.
using Describe = std::function<std::vector<Description>(const Map&, const Subject&)>;

}  // namespace tilec
