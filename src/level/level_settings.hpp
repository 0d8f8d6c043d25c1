#pragma once

#include "level/level.hpp"
#include "level/selector.hpp"

namespace tilec {

// A start or goal that the settings place themselves.
using Place = std::variant<Cell, Point, Side>;

struct RoleSetting {
    std::vector<Selector> selectors;
    std::vector<Place> places;

    bool empty() const { return selectors.empty() && places.empty(); }
};

// A collision shape for tiles that have none in Tiled, in the pixels of the tile.
struct ShapeSetting {
    Selector tiles;
    std::vector<Point> points;
};

struct MechanicSettings {
    std::string speed_property = "speed", target_property = "target", key_property = "key", path_property = "path";
    std::optional<double> spring_speed, platform_speed;  // For objects without the property.
    bool path_returns = false;           // A platform goes back along its path instead of closing the loop.
    bool path_is_centre = false;         // The path is that of the platform's centre.
    std::optional<Point> platform_size;  // With this, a platform that has no path is drawn as its track.
};

// Where a door of another map leads: to an object's id, or to a cell.
using Arrival = std::variant<int, Cell>;

// What the settings say about the meaning of a map's content.
struct LevelSettings {
    std::optional<Mode> mode;
    std::optional<Mode> project_mode;  // For the maps that do not state theirs in the property tilec.mode.
    std::array<RoleSetting, role_count> roles;
    std::vector<Selector> only, ignore;
    std::vector<ShapeSetting> shapes;
    std::vector<std::string> slope_heights;  // Two tile properties: the ground's height at the left and at the right.
    MechanicSettings mechanics;

    const RoleSetting& of(Role role) const { return roles[static_cast<std::size_t>(role)]; }
};

}  // namespace tilec
