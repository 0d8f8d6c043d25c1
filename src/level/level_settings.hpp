#pragma once

#include "level/description.hpp"
#include "level/selector.hpp"
#include "level/units.hpp"

namespace tilec {

// In the game's units and with its direction of y.
struct GamePoint {
    Point point;
};

// A start or goal that the settings place themselves.
using Place = std::variant<Cell, Point, GamePoint, Side>;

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
    // For things without the property, in the game's units.
    std::optional<double> spring_speed, platform_speed, hazard_speed, bounce_speed;
    std::optional<BreakBy> breaks_by;
    bool platforms_are_solid = false;
    bool path_returns = false;           // A platform goes back along its path instead of closing the loop.
    bool path_is_centre = false;         // The path is that of the platform's centre.
    std::optional<Point> platform_size;  // With this, a platform that has no path is drawn as its track.
};

struct ZoneSetting {
    std::vector<Selector> select;
    ZoneEffect effect;  // In the game's units.
};

// The part of the body that a start's point gives.
enum class Anchor : std::uint8_t { feet, centre, top_left };
template <>
inline constexpr auto names_of<Anchor> = spellings("feet", "centre", "top-left");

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
    std::vector<ZoneSetting> zones;
    Units units;
    bool y_is_up = false;  // The game counts y from the map's bottom.
    Point start_to_feet;   // From a start that is a point to the middle of the body's feet.
    Describe describe;     // The project's script, if it has one.

    const RoleSetting& of(Role role) const { return roles[static_cast<std::size_t>(role)]; }
};

}  // namespace tilec
