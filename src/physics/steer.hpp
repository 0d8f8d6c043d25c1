#pragma once

#include "physics/contact.hpp"

// The phases of a frame that change the body's speeds and abilities. None of them depends on where it is. They ask
// about a button only where it matters, which keeps the searches small.
namespace tilec {

// What the buttons make of this frame, apart from the body's new state.
struct Intent {
    bool launched = false;  // It began a new flight: it jumped, dashed, flipped, or cut a jump short.
    bool braked = false;    // It glides, or slides down a wall.
    bool walking = false;   // It stays on the ground, so it follows slopes.
    bool through = false;   // Platforms do not stop it.
    bool has_grip = false;  // On the ground, on a ladder or in water, as the frame began.
    bool flips = false;
    int direction = 0;               // The way that it runs whatever the buttons, or 0.
    std::optional<Length> forced_x;  // The speed across of a dash, or of a wall jump's push.

    friend constexpr bool operator==(const Intent&, const Intent&) = default;
};

// How a frame's move up or down ended.
enum class Stop : std::uint8_t { none, bumped, slipped, landed, boarded };

// What has happened so far in a frame.
struct Move {
    const Footing& footing;
    const Intent& intent;
    Stop stop = Stop::none;
};

// How far ahead a walking body looks for stairs.
inline Length stride_of(const Move& move) {
    return std::max(move.footing.player->run, std::abs(move.intent.forced_x.value_or(0))) +
           std::abs(move.footing.push.x);
}

// A body with footing has all its jumps and dashes again.
inline void regain_footing(const Player& player, Body& body) {
    if (body.is_dashing()) return;
    body.air_jumps = body.dashes = 0;
    body.coyote = static_cast<std::int16_t>(player.jumps.coyote_frames);
    body.push = 0;
}

// The body has met a floor or a ceiling.
inline void stop(const Player& player, Body& body, bool on_footing) {
    body.vy = 0;
    body.hold = 0;
    body.may_cut = false;
    if (on_footing) regain_footing(player, body);
}

// Ends what the body was doing, for a new flight.
inline void take_off(Body& body, Length vy) {
    body.vy = vy;
    body.coyote = body.hold = body.dash = 0;
    body.dash_x = body.dash_y = 0;
    body.may_cut = body.climbing = false;
}

// As a spring does.
inline void throw_up(const Player& player, Body& body, Length speed) {
    take_off(body, -speed);
    regain_footing(player, body);
    body.coyote = 0;
}

// One frame of a dash that is under way.
inline Intent go_on_dashing(const Player& player, Body& body, Intent intent) {
    const Length speed = body.dash_x != 0 && body.dash_y != 0 ? player.dash.diagonal_speed : player.dash.speed;
    --body.dash;
    body.vy = body.dash_y * speed;
    intent.forced_x = body.dash_x * speed;
    return intent;
}

inline bool try_dash(const Player& player, Body& body, Controller& controller) {
    if (body.dashes >= player.dash.count || !controller.is_down(button::dash)) return false;
    const int x = player.auto_run ? body.facing() : controller.axis(button::left, button::right);
    const int y = player.dash.eight_ways ? controller.axis(button::up, button::down) : 0;
    if (x == 0 && y == 0) return false;
    take_off(body, 0);
    ++body.dashes;
    body.push = 0;
    body.dash = static_cast<std::int16_t>(player.dash.frames);
    body.dash_x = static_cast<std::int8_t>(x);
    body.dash_y = static_cast<std::int8_t>(body.flipped ? -y : y);
    return true;
}

// Returns the speed of the jump, if there is one. With `gravity_flip`, all but a wall jump are flips instead.
inline std::optional<Length> try_jump(const Player& player, Body& body, Controller& controller, const Footing& footing,
                                      Intent& intent) {
    const Player::Jumps& jumps = player.jumps;
    const bool has_footing = intent.has_grip || body.coyote > 0;
    const bool at_wall = !has_footing && jumps.off_walls && (footing.wall_left || footing.wall_right);
    if (!at_wall) {
        if (player.gravity_flip && body.crouching) return std::nullopt;
        if (has_footing ? !controller.is_down(button::jump)
                        : body.air_jumps >= jumps.in_air || !controller.is_newly_pressed(button::jump))
            return std::nullopt;
        if (!has_footing) ++body.air_jumps;
        intent.flips = player.gravity_flip;
        return has_footing ? jumps.ground : jumps.air;
    }
    if (!controller.is_newly_pressed(button::jump)) return std::nullopt;
    const int away = int{footing.wall_left} - int{footing.wall_right};
    body.push = static_cast<std::int16_t>(away * jumps.wall_lock_frames);
    if (player.auto_run && away != 0) body.runs_left = away < 0;
    return jumps.wall;
}

inline void use_jump_button(const Player& player, Body& body, Controller& controller, const Footing& footing,
                            Intent& intent) {
    if (const auto speed = try_jump(player, body, controller, footing, intent)) {
        take_off(body, -*speed);
        intent.launched = true;
        if (intent.flips) return;
        body.hold = static_cast<std::int16_t>(player.jumps.hold_frames);
        body.may_cut = true;
    } else if ((body.may_cut || (body.hold > 0 && !player.jumps.is_fixed)) && !controller.is_down(button::jump)) {
        if (body.may_cut && player.jumps.cut) body.vy = std::max(body.vy, -*player.jumps.cut);
        if (!player.jumps.is_fixed) body.hold = 0;
        intent.launched = true;
    }
}

inline void apply_gravity(const Player& player, Body& body, Controller& controller, const Footing& footing,
                          Intent& intent) {
    const bool is_released = body.vy < 0 && !player.has_one_gravity() && !controller.is_down(button::jump);
    const Length gravity = body.vy >= 0 ? player.fall_gravity : is_released ? player.release_gravity : player.gravity;
    const Length free_fall = body.vy = std::min(body.vy + gravity, player.max_fall);
    if (footing.wall_left || footing.wall_right) body.vy = std::min(body.vy, player.max_wall_slide);
    if (body.vy > player.max_glide && controller.is_down(button::jump)) body.vy = player.max_glide;
    intent.braked = body.vy < free_fall;
}

// Sets whether it climbs, swims or crouches. Returns the direction of U and D for a body that climbs or swims.
inline int take_posture(const Player& player, Body& body, Controller& controller, const Footing& footing) {
    const bool swims = footing.in_water && body.vy >= -player.climb;
    const int down = swims || footing.on_ladder || footing.ladder_below ? controller.axis(button::up, button::down) : 0;
    const int climb = body.flipped ? -down : down;
    body.climbing = swims || (footing.on_ladder && (body.climbing || climb != 0)) ||
                    (footing.ladder_below && footing.grounded && climb > 0);
    body.crouching = footing.low_ceiling || (player.crouch_depth > 0 && !body.climbing && !body.flipped &&
                                             controller.axis(button::up, button::down) > 0);
    return climb;
}

// Applies all the buttons, except that L and R are left to steer_across.
inline Intent steer(Body& body, Controller& controller, const Footing& footing) {
    const Player& player = *footing.player;
    if (body.dash > 0) return go_on_dashing(player, body, {.walking = footing.grounded && body.dash_y >= 0});
    if (body.is_dashing()) take_off(body, 0);

    const int climb = take_posture(player, body, controller, footing);
    Intent intent{.has_grip = footing.grounded || body.climbing};
    if (intent.has_grip) regain_footing(player, body);
    if (player.auto_run && footing.must_turn) {
        body.runs_left = !body.runs_left;
        intent.forced_x = body.facing() * player.run;
    }
    if (try_dash(player, body, controller))
        return go_on_dashing(player, body, {.launched = true, .walking = footing.grounded && body.dash_y >= 0});

    use_jump_button(player, body, controller, footing, intent);
    if (!intent.has_grip && body.coyote > 0) --body.coyote;
    // A flip takes effect when the frame ends. Until then the new gravity is one that pulls up.
    if (intent.flips) body.vy = -std::min(player.fall_gravity, player.max_fall);
    else if (body.climbing) body.vy = climb * player.climb;
    else if (body.hold > 0) --body.hold;
    else apply_gravity(player, body, controller, footing, intent);
    body.may_cut = body.may_cut && player.jumps.cut && body.vy < -*player.jumps.cut && !body.climbing;

    intent.walking = footing.grounded && body.vy >= 0 && !body.climbing;
    intent.through = footing.near_platform && body.vy + footing.push.y >= 0 &&
                     (player.drop_through || (body.climbing && footing.ladder_below)) &&
                     controller.axis(button::up, button::down) == (body.flipped ? -1 : 1);
    if (player.auto_run) intent.direction = body.facing();
    if (body.push != 0) {
        const int away = body.push > 0 ? 1 : -1;
        intent.forced_x = away * player.jumps.wall_push;
        body.push = static_cast<std::int16_t>(body.push - away);
    }
    return intent;
}

// The body's own speed along one axis, for a `direction` of -1, 0 or 1. It never falls as the old `speed` rises.
inline Length steer_across(const Player& player, Length speed, int direction, const Intent& intent) {
    if (intent.forced_x) return *intent.forced_x;
    if (intent.direction != 0) direction = intent.direction;
    if (!player.has_momentum) return direction * player.run;
    const Length rate = direction == 0    ? (intent.has_grip ? player.friction : 0)
                        : intent.has_grip ? player.acceleration
                                          : player.air_acceleration;
    return std::clamp(direction * player.run, speed - rate, speed + rate);
}

// What is left of that speed for the next frame. A dash leaves no more than a run.
inline Length kept_speed(const World& world, const Player& player, const Body& body, Length speed) {
    if (!world.abilities.keeps_speed) return 0;
    return body.is_dashing() ? std::clamp(speed, -player.run, player.run) : speed;
}

// Ends a frame for a body that is back from its view: applies a flip, keys, teleports and springs. Returns the effect
// that changed its way most.
inline Effect react(const World& world, Body& body, const Intent& intent, const Touch& touch) {
    if (intent.flips) {
        body.flipped = !body.flipped;
        body.vy = -body.vy;
    }
    body.keys |= touch.new_keys;
    body.arriving = body.arriving && touch.in_teleport;
    if (touch.teleport) {
        const World::Destination& to = world.destinations[*touch.teleport];
        body = {.x = to.x,
                .y = to.y,
                .keys = body.keys,
                .broken = body.broken,
                .time = body.time,
                .held = body.held,
                .runs_left = body.runs_left,
                .arriving = true};
        return Effect::teleport;
    }
    if (touch.spring > 0) {
        throw_up(world.player, body, touch.spring);
        return Effect::bounce;
    }
    return touch.new_keys != 0 ? Effect::unlock : Effect::none;
}

}  // namespace tilec
