#pragma once

#include "level/level.hpp"
#include "map/geometry.hpp"
#include "physics/box.hpp"
#include "physics/buttons.hpp"

namespace tilec {

// In pixels and seconds. What is not set has a default that scales with the map's tiles.
struct PlayerSettings {
    std::optional<double> width, height, run_speed, gravity, jump_speed, max_fall_speed;
    std::optional<double> jump_height, jump_time;  // Another way to give jump_speed and gravity.
    std::optional<double> jump_cut_speed, acceleration, air_acceleration, friction, climb_speed;
    std::optional<double> coyote_time, wall_jump_lock, max_slope;
    std::optional<int> fps, air_jumps;
    std::optional<bool> wall_jump, drop_through;

    friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

// The settings, rounded once to the units of the physics.
struct Player {
    int fps = 60;
    Length pixel = 0;
    Length width = 0, height = 0;
    Length run = 0, gravity = 0, jump = 0, max_fall = 0, climb = 0;

    std::optional<Length> jump_cut;
    bool has_momentum = false;
    Length acceleration = 0, air_acceleration = 0, friction = 0;
    int air_jumps = 0, coyote_frames = 0, wall_lock_frames = 0;
    bool wall_jump = false, drop_through = false;

    int stair_pixels = 1;  // Slanted edges become stairs this wide.
    double max_grade = 0;  // The steepest that can be stood on: rise over run.
    Length lift = 0;       // The most that one frame of walking can climb.
    Length ledge = 0;      // The highest sheer step that it walks up on a slope.

    bool jumps_only_from_floors() const { return !jump_cut && !wall_jump && air_jumps == 0 && coyote_frames == 0; }
    // Those that act only when they are newly pressed.
    Buttons edge_buttons() const { return air_jumps > 0 || wall_jump ? button::jump : button::none; }

    Length length(double pixels) const;
    Length speed(double pixels_per_second) const { return length(pixels_per_second / fps); }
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

}  // namespace tilec
