#pragma once

#include "level/role_finder.hpp"
#include "map/transform.hpp"

namespace tilec {

// Where the roles of a tile or object apply.
struct Footprint {
    // In the pixels of the tile's image.
    struct Part {
        std::vector<Point> points;
        bool closed = true;
        std::optional<Roles> roles;  // Unset if it collides as its tile does.
        Properties properties;       // Of a part that is a marker, with those of its tile.
        // Set for a part that the script gave. Its points are then in the map's pixels, if it belongs to an object.
        const Description* described = nullptr;

        std::vector<Point> placed(const Transform& transform) const;
    };

    Roles roles;
    bool is_whole = true;  // It collides with all of its cell or outline, and not only by its parts.
    std::vector<Part> parts;
};

// The parts come from the settings, or else from Tiled's collision editor.
Footprint footprint_of(const Subject& subject, const Assignment& assignment, const LevelSettings& settings);

// The box around the parts that collide as the thing does.
std::optional<Rect> body_of(const Footprint& footprint, const Transform& placement);

// Doors, zones and turning walls only add to what the settings say.
bool replaces_settings(const Description& description);

// The script's roles, in place of those of the settings. One with a shape of its own is added to `parts` instead.
Assignment assign_described(const Subject& subject, std::span<const Description> described,
                            std::vector<Footprint::Part>& parts);

// The shape that a description gives in place of the thing's own. Empty if it gives none.
std::vector<Point> outline_of(const Description& description);

}  // namespace tilec
