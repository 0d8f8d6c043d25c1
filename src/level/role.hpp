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
    moving_platform,
    enemy,  // A hazard that moves, and that may bounce a player who lands on it.
    breakable,
    needed,  // A goal counts only once this has been touched.
    turning_wall,
    zone
};
template <>
inline constexpr auto names_of<Role> = spellings("solid", "platform", "hazard", "ladder", "start", "goal", "coin",
                                                 "spring", "teleport", "gate", "moving-platform", "enemy", "breakable",
                                                 "needed", "turning-wall", "zone");

inline constexpr std::size_t role_count = names_of<Role>.size();
inline constexpr std::array collision_roles{Role::solid, Role::platform, Role::hazard, Role::ladder};

constexpr bool is_collision(Role role) {
    return role == Role::solid || role == Role::platform || role == Role::hazard || role == Role::ladder;
}

// Such a role says how the player moves there, and leaves a thing's other roles as they are.
constexpr bool is_effect(Role role) {
    return role == Role::turning_wall || role == Role::zone;
}

class Roles {
public:
    constexpr Roles() = default;
    constexpr explicit Roles(Role role) { add(role); }
    static constexpr Roles from_collision_bits(std::uint8_t bits) { return Roles{bits & collision_mask}; }

    constexpr void add(Role role) { bits_ |= 1U << static_cast<unsigned>(role); }
    constexpr void add(Roles others) { bits_ |= others.bits_; }
    constexpr bool has(Role role) const { return (bits_ & Roles{role}.bits_) != 0; }
    // Marks a hazard as one that moves or blinks.
    constexpr void add_motion() { bits_ |= motion_bit; }
    constexpr bool has_motion() const { return (bits_ & motion_bit) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    // One bit for each of `collision_roles`, lowest first.
    constexpr std::uint8_t collision_bits() const { return static_cast<std::uint8_t>(bits_ & collision_mask); }
    constexpr Roles only_collision() const { return Roles{bits_ & collision_mask}; }
    constexpr Roles without_collision() const { return Roles{bits_ & ~collision_mask}; }
    constexpr Roles without(Roles others) const { return Roles{bits_ & ~others.bits_}; }
    constexpr Roles without_effects() const { return without(Roles{Role::turning_wall}).without(Roles{Role::zone}); }
    // These open, move or break, so they may not stay behind as fixed collision.
    constexpr bool brings_own_collision() const {
        return has(Role::gate) || has(Role::moving_platform) || has(Role::enemy) || has(Role::breakable) ||
               has_motion();
    }

private:
    static constexpr unsigned collision_mask = (1U << collision_roles.size()) - 1;
    static constexpr unsigned motion_bit = 1U << role_count;
    constexpr explicit Roles(unsigned bits) : bits_{bits} {}
    unsigned bits_ = 0;
};

}  // namespace tilec
