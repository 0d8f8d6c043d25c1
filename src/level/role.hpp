#pragma once

#include "base/names.hpp"

#include <cstdint>

namespace tilec {

// What a tile or object is to the player. The first four are the kinds of collision.
enum class Role : std::uint8_t {
    solid,
    platform,
    hazard,
    ladder,
    start,
    goal,
    coin,
    spring,
    teleport,
    gate,
    moving_platform
};
template <>
inline constexpr auto names_of<Role> = spellings("solid", "platform", "hazard", "ladder", "start", "goal", "coin",
                                                 "spring", "teleport", "gate", "moving-platform");

inline constexpr std::size_t role_count = names_of<Role>.size();
inline constexpr std::array collision_roles{Role::solid, Role::platform, Role::hazard, Role::ladder};

}  // namespace tilec
