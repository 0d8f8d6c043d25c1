#pragma once

#include "physics/contact.hpp"

// The phases of a frame that change the body's speeds and abilities. None of them depends on where it is.
namespace tilec {

// A body with footing has all its jumps again.
inline void regain_footing(const Player& player, Body& body) {
    body.air_jumps = 0;
    body.coyote = static_cast<std::int16_t>(player.coyote_frames);
    body.push = 0;
}

// The body has met a floor or a ceiling.
inline void stop(const Player& player, Body& body, bool on_footing) {
    body.vy = 0;
    body.may_cut = false;
    if (on_footing) regain_footing(player, body);
}

// What the buttons make of this frame, apart from the body's new speeds.
struct Intent {
    bool launched = false;  // It jumped, or cut a jump short.
    bool walking = false;   // It stays on the ground, so it follows slopes.
    bool through = false;   // Platforms do not stop it.
    bool has_grip = false;  // On the ground or a ladder, as the frame began.
    int pushed = 0;         // The direction that a wall jump forces.

    friend constexpr bool operator==(const Intent&, const Intent&) = default;
};

inline bool try_jump(const Player& player, Body& body, Controller& controller, bool has_grip, const Footing& footing) {
    if (has_grip || body.coyote > 0) return controller.is_down(button::jump);
    const bool at_wall = footing.wall_left || footing.wall_right;
    if ((!at_wall && body.air_jumps >= player.air_jumps) || !controller.is_newly_pressed(button::jump)) return false;
    const int away = int{footing.wall_left} - int{footing.wall_right};
    if (at_wall) body.push = static_cast<std::int16_t>(away * player.wall_lock_frames);
    else ++body.air_jumps;
    return true;
}

// Sets `vy` from J, U and D. It asks about a button only where that matters, which keeps the searches small.
inline Intent steer_vertically(const Player& player, Body& body, Controller& controller, const Footing& footing) {
    const int climb = footing.on_ladder || footing.ladder_below ? controller.axis(button::up, button::down) : 0;
    body.climbing =
        (footing.on_ladder && (body.climbing || climb != 0)) || (footing.ladder_below && footing.grounded && climb > 0);
    Intent intent{.has_grip = footing.grounded || body.climbing};
    if (intent.has_grip) regain_footing(player, body);

    if (try_jump(player, body, controller, intent.has_grip, footing)) {
        intent.launched = true;
        body.vy = -player.jump;
        body.may_cut = true;
        body.climbing = false;
        body.coyote = 0;
    } else if (body.may_cut && !controller.is_down(button::jump)) {
        intent.launched = true;
        body.vy = -player.jump_cut.value_or(0);
    }
    if (!intent.has_grip && body.coyote > 0) --body.coyote;

    body.vy = body.climbing ? climb * player.climb : std::min(body.vy + player.gravity, player.max_fall);
    body.may_cut = body.may_cut && player.jump_cut && body.vy < -*player.jump_cut && !body.climbing;

    intent.walking = footing.grounded && body.vy >= 0 && !body.climbing;
    intent.through = footing.near_platform && body.vy >= 0 &&
                     (player.drop_through || (body.climbing && footing.ladder_below)) &&
                     controller.axis(button::up, button::down) > 0;
    intent.pushed = (body.push > 0 ? 1 : 0) - (body.push < 0 ? 1 : 0);
    body.push = static_cast<std::int16_t>(body.push - intent.pushed);
    return intent;
}

// The new `vx`, for a `direction` of -1, 0 or 1. It never falls as the old `vx` rises.
inline Length steer_across(const Player& player, Length vx, int direction, const Intent& intent) {
    if (intent.pushed != 0) return intent.pushed * player.run;
    if (!player.has_momentum) return direction * player.run;
    const Length rate = direction == 0    ? (intent.has_grip ? player.friction : 0)
                        : intent.has_grip ? player.acceleration
                                          : player.air_acceleration;
    return std::clamp(direction * player.run, vx - rate, vx + rate);
}

// Applies keys, teleports and springs. Returns the effect that changed the body's way most.
inline Effect react(const World& world, Body& body, const Touch& touch) {
    body.keys |= touch.new_keys;
    body.arriving = body.arriving && touch.in_teleport;
    if (touch.teleport) {
        const World::Destination& to = world.destinations[*touch.teleport];
        body = {.x = to.x, .y = to.y, .keys = body.keys, .time = body.time, .held = body.held, .arriving = true};
        return Effect::teleport;
    }
    if (touch.spring > 0) {
        stop(world.player, body, true);
        body.vy = -touch.spring;
        body.coyote = 0;
        body.climbing = false;
        return Effect::bounce;
    }
    return touch.new_keys != 0 ? Effect::unlock : Effect::none;
}

}  // namespace tilec
