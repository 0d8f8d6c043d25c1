#pragma once

#include "level/level.hpp"
#include "level/player_settings.hpp"
#include "physics/box.hpp"
#include "physics/buttons.hpp"

#include <optional>

namespace tilec {

// The settings, rounded once to the units of the physics.
struct Player {
    struct Jumps {
        Length ground = 0, air = 0, wall = 0;  // The speed of each kind.
        std::optional<Length> cut;
        int in_air = 0, coyote_frames = 0, hold_frames = 0;
        bool is_fixed = false;  // Letting go of J does not end the hold.
        bool off_walls = false;
        Length wall_push = 0;
        int wall_lock_frames = 0;
    };

    struct Dash {
        int count = 0, frames = 0;
        Length speed = 0, diagonal_speed = 0;  // The second along each axis.
        bool eight_ways = false;
    };

    int fps = 60;
    Length pixel = 0;
    Length width = 0, height = 0;
    Length crouch_depth = 0;  // How much lower its head is while it crouches.

    Length run = 0, climb = 0;
    bool has_momentum = false, auto_run = false;
    Length acceleration = 0, air_acceleration = 0, friction = 0;

    Length gravity = 0, fall_gravity = 0, release_gravity = 0;
    Length max_fall = 0, max_glide = 0, max_wall_slide = 0;
    bool gravity_flip = false, drop_through = false;
    Jumps jumps;
    Dash dash;

    int stair_pixels = 1;  // Slanted edges become stairs this wide.
    Length stair = 0;      // The same; also the highest sheer step that it walks up on a slope.
    double max_grade = 0;  // The steepest that can be stood on: rise over run.

    // The most that a move of `stride` across can climb.
    Length lift(Length stride) const {
        return static_cast<Length>(static_cast<double>(stride + stair) * max_grade) + 1;
    }
    Length top_speed_across() const { return std::max({run, dash.speed, jumps.wall_push}); }
    Length top_speed_down() const {
        return std::max({jumps.ground, jumps.air, jumps.wall, max_fall, climb, dash.speed, gravity_flip ? gravity : 0});
    }
    bool uses_walls() const { return jumps.off_walls || max_wall_slide < max_fall; }
    bool has_one_gravity() const { return release_gravity == gravity; }  // While it rises.
    // Whether each flight begins on a floor, and then takes its one course.
    bool has_plain_flights() const;

    Length length(double pixels) const;
    Length speed(double pixels_per_second) const { return length(pixels_per_second / fps); }
    int frames(double seconds) const;
    Box box(const Rect& pixels) const;
    double pixels(Length units) const { return static_cast<double>(units) / static_cast<double>(pixel); }
    double pixels_per_second(Length per_frame) const { return pixels(per_frame) * fps; }
    Rect pixels(const Box& units) const;
};

// The gravity under which a jump of this height reaches its top in this time.
constexpr double gravity_for_jump(double height, double time) {
    return 2 * height / (time * time);
}

Player make_player(const PlayerSettings& settings, const Geometry& geometry, Mode mode = Mode::platformer);

// The settings of `player`, with its gravity, jump, run and size given directly, so that each can be changed alone.
PlayerSettings spelt_out(PlayerSettings settings, const Player& player);

// `settings`, which have made `player`, with the numbers of a zone in place of their own.
PlayerSettings in_zone(const PlayerSettings& settings, const Player& player, const Zone& zone);

}  // namespace tilec
