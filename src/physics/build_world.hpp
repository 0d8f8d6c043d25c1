#pragma once

#include "level/level.hpp"
#include "physics/world.hpp"

namespace tilec {

enum class EdgeRule : std::uint8_t { wall, open };
template <>
inline constexpr auto names_of<EdgeRule> = spellings("wall", "open");

struct PhysicsSettings {
    PlayerSettings player;
    std::array<std::optional<EdgeRule>, 4> edges;  // By Side.
};

// Throws a Failure if the level's shapes or keys are past a limit.
World build_world(const Level& level, const PhysicsSettings& settings);

// The body at rest on a marker.
struct Placement {
    Body body;
    Length lifted = 0;  // How far it had to be raised out of the floor.
    bool fits = true;   // If not, the body is where the marker put it.
};

Placement place_body(const World& world, const Marker& marker);

}  // namespace tilec
