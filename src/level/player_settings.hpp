#pragma once

#include "base/limits.hpp"

#include <optional>
#include <string_view>

namespace tilec {

inline constexpr double max_speed = 100'000;  // Of anything that moves, in pixels a second.

// In pixels and seconds. What is not set is off, or has a default that scales with the map's tiles.
struct PlayerSettings {
    std::optional<double> width, height, run_speed, gravity, jump_speed, max_fall_speed;
    std::optional<double> jump_height, jump_time;  // Another way to give jump_speed and gravity.
    std::optional<double> jump_cut_speed, acceleration, air_acceleration, friction, climb_speed;
    std::optional<double> coyote_time, wall_jump_lock, max_slope;
    std::optional<double> fall_gravity, release_gravity, jump_hold_time;
    std::optional<double> air_jump_speed, wall_jump_speed, wall_jump_push, wall_slide_speed;
    std::optional<double> dash_speed, dash_time, glide_speed, crouch_height;
    std::optional<int> fps, air_jumps, dashes;
    std::optional<bool> wall_jump, drop_through, dash_eight_ways, auto_run, gravity_flip, jump_is_fixed;

    friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

enum class Quantity { length, speed, acceleration, time, plain };

struct PlayerField {
    std::string_view name;
    Quantity quantity = Quantity::plain;
    double least = 0, most = 1;
    bool may_vary = true;  // A zone can change it.
};

// The one list of the player's settings. It calls `visit(field, pointer to its member)`.
template <class Visit>
void for_each_player_field(Visit&& visit) {
    using P = PlayerSettings;
    using enum Quantity;
    constexpr double largest = limits::tile_size, strongest = 100 * max_speed;
    constexpr bool fixed = false;
    visit(PlayerField{"width", length, 0.1, largest, fixed}, &P::width);
    visit(PlayerField{"height", length, 0.1, largest, fixed}, &P::height);
    visit(PlayerField{"crouch_height", length, 0.1, largest, fixed}, &P::crouch_height);
    visit(PlayerField{"fps", plain, 1, 1000, fixed}, &P::fps);
    visit(PlayerField{"max_slope", plain, 0, 80, fixed}, &P::max_slope);
    visit(PlayerField{"run_speed", speed, 0.1, max_speed}, &P::run_speed);
    visit(PlayerField{"acceleration", acceleration, 1, strongest}, &P::acceleration);
    visit(PlayerField{"air_acceleration", acceleration, 0, strongest}, &P::air_acceleration);
    visit(PlayerField{"friction", acceleration, 0, strongest}, &P::friction);
    visit(PlayerField{"auto_run"}, &P::auto_run);
    visit(PlayerField{"gravity", acceleration, 1, strongest}, &P::gravity);
    visit(PlayerField{"fall_gravity", acceleration, 1, strongest}, &P::fall_gravity);
    visit(PlayerField{"release_gravity", acceleration, 1, strongest}, &P::release_gravity);
    visit(PlayerField{"max_fall_speed", speed, 1, max_speed}, &P::max_fall_speed);
    visit(PlayerField{"glide_speed", speed, 1, max_speed}, &P::glide_speed);
    visit(PlayerField{"gravity_flip"}, &P::gravity_flip);
    visit(PlayerField{"jump_speed", speed, 0, max_speed}, &P::jump_speed);
    visit(PlayerField{"jump_height", length, 0.1, largest}, &P::jump_height);
    visit(PlayerField{"jump_time", time, 0.02, 10}, &P::jump_time);
    visit(PlayerField{"jump_hold_time", time, 0, 5}, &P::jump_hold_time);
    visit(PlayerField{"jump_is_fixed"}, &P::jump_is_fixed);
    visit(PlayerField{"jump_cut_speed", speed, 0, max_speed}, &P::jump_cut_speed);
    visit(PlayerField{"coyote_time", time, 0, 5}, &P::coyote_time);
    visit(PlayerField{"air_jumps", plain, 0, 100}, &P::air_jumps);
    visit(PlayerField{"air_jump_speed", speed, 0, max_speed}, &P::air_jump_speed);
    visit(PlayerField{"wall_jump"}, &P::wall_jump);
    visit(PlayerField{"wall_jump_speed", speed, 0, max_speed}, &P::wall_jump_speed);
    visit(PlayerField{"wall_jump_push", speed, 0, max_speed}, &P::wall_jump_push);
    visit(PlayerField{"wall_jump_lock", time, 0, 5}, &P::wall_jump_lock);
    visit(PlayerField{"wall_slide_speed", speed, 1, max_speed}, &P::wall_slide_speed);
    visit(PlayerField{"dash_speed", speed, 1, max_speed}, &P::dash_speed);
    visit(PlayerField{"dash_time", time, 0.001, 5}, &P::dash_time);
    visit(PlayerField{"dashes", plain, 0, 100}, &P::dashes);
    visit(PlayerField{"dash_eight_ways"}, &P::dash_eight_ways);
    visit(PlayerField{"climb_speed", speed, 0.1, max_speed}, &P::climb_speed);
    visit(PlayerField{"drop_through"}, &P::drop_through);
}

}  // namespace tilec
