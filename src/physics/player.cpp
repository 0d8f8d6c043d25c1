#include "physics/player.hpp"

#include "map/transform.hpp"

#include <cmath>
#include <numbers>

namespace tilec {
namespace {

// Whole frames make a jump a little lower than v²/2g, so this finds the least speed that really gives the height.
Length jump_for_height(Length height, Length gravity) {
    const auto rise = [&](Length speed) {
        const Length frames = speed / gravity;
        return static_cast<double>(frames) *
               (static_cast<double>(speed) - static_cast<double>(gravity) * static_cast<double>(frames + 1) / 2);
    };
    Length low = 0, high = Length{1} << 40;
    while (high - low > 1) {
        const Length middle = (low + high) / 2;
        (rise(middle) < static_cast<double>(height) ? low : high) = middle;
    }
    return high;
}

void set_jump(Player& player, const PlayerSettings& settings, double scale) {
    double gravity = settings.gravity.value_or(980 * scale);
    if (settings.jump_time && settings.jump_height)
        gravity = gravity_for_jump(*settings.jump_height, *settings.jump_time);
    else if (settings.jump_time && settings.jump_speed) gravity = *settings.jump_speed / *settings.jump_time;
    player.gravity = std::max<Length>(std::llround(gravity), 1);
    if (settings.jump_height)
        player.jumps.ground = jump_for_height(player.length(*settings.jump_height), player.gravity);
    else
        player.jumps.ground = player.speed(
            settings.jump_speed.value_or(settings.jump_time ? gravity * *settings.jump_time : 520 * scale));
}

void set_running(Player& player, const PlayerSettings& settings) {
    const auto rate = [](std::optional<double> setting, Length otherwise) {
        return setting ? std::llround(*setting) : otherwise;
    };
    player.has_momentum = settings.acceleration || settings.air_acceleration || settings.friction;
    player.acceleration = std::max<Length>(rate(settings.acceleration, 2 * player.run), 1);
    player.air_acceleration = rate(settings.air_acceleration, player.acceleration);
    player.friction = rate(settings.friction, player.acceleration);
    player.auto_run = settings.auto_run.value_or(false);
}

void set_falling(Player& player, const PlayerSettings& settings) {
    const auto gravity = [&](std::optional<double> setting) {
        return setting ? std::max<Length>(std::llround(*setting), 1) : player.gravity;
    };
    const auto limit = [&](std::optional<double> setting) {
        return setting ? std::max<Length>(player.speed(*setting), 1) : endless;
    };
    player.fall_gravity = gravity(settings.fall_gravity);
    player.release_gravity = gravity(settings.release_gravity);
    player.max_glide = limit(settings.glide_speed);
    player.max_wall_slide = limit(settings.wall_slide_speed);
    player.gravity_flip = settings.gravity_flip.value_or(false);
    player.drop_through = settings.drop_through.value_or(false);
}

void set_other_jumps(Player& player, const PlayerSettings& settings) {
    Player::Jumps& jumps = player.jumps;
    const auto speed = [&](std::optional<double> setting, Length otherwise) {
        return setting ? player.speed(*setting) : otherwise;
    };
    jumps.air = speed(settings.air_jump_speed, jumps.ground);
    jumps.wall = speed(settings.wall_jump_speed, jumps.ground);
    if (settings.jump_cut_speed) jumps.cut = player.speed(*settings.jump_cut_speed);
    jumps.in_air = settings.air_jumps.value_or(settings.air_jump_speed ? 1 : 0);
    jumps.coyote_frames = player.frames(settings.coyote_time.value_or(0));
    jumps.hold_frames = player.frames(settings.jump_hold_time.value_or(0));
    jumps.is_fixed = settings.jump_is_fixed.value_or(false);
    jumps.off_walls = settings.wall_jump.value_or(settings.wall_jump_speed || settings.wall_jump_push);
    jumps.wall_push = speed(settings.wall_jump_push, player.run);
    jumps.wall_lock_frames =
        std::max(player.frames(settings.wall_jump_lock.value_or(0)), settings.wall_jump_push ? 1 : 0);
}

void set_dash(Player& player, const PlayerSettings& settings) {
    if (!settings.dash_speed) return;
    player.dash = {.count = settings.dashes.value_or(1),
                   .frames = std::max(player.frames(settings.dash_time.value_or(0.15)), 1),
                   .speed = player.speed(*settings.dash_speed),
                   .diagonal_speed = player.speed(*settings.dash_speed / std::numbers::sqrt2),
                   .eight_ways = settings.dash_eight_ways.value_or(false)};
}

}  // namespace

Length Player::length(double pixels) const {
    return std::llround(std::clamp(pixels * static_cast<double>(pixel), -0x1p56, 0x1p56));
}

int Player::frames(double seconds) const {
    return static_cast<int>(std::lround(seconds * fps));
}

bool Player::has_plain_flights() const {
    return !jumps.cut && !uses_walls() && jumps.in_air == 0 && jumps.coyote_frames == 0 && jumps.hold_frames == 0 &&
           dash.count == 0 && has_one_gravity() && max_glide >= max_fall;
}

Box Player::box(const Rect& pixels) const {
    const Length left = length(pixels.x), top = length(pixels.y);
    // Even a line has some thickness, or nothing could stand on it.
    return {left, top, std::max(length(pixels.right()), left + 1), std::max(length(pixels.bottom()), top + 1)};
}

Rect Player::pixels(const Box& units) const {
    return {pixels(units.left), pixels(units.top), pixels(units.width()), pixels(units.height())};
}

Player make_player(const PlayerSettings& settings, const Geometry& geometry, Mode mode) {
    const double scale = geometry.tile_height / 32.0;
    // An upright box of a whole tile would not fit between two diamonds or hexagons.
    const bool orthogonal = geometry.orientation == Orientation::orthogonal;
    Player player{.fps = settings.fps.value_or(60)};
    player.pixel = Length{player.fps} * player.fps;
    const auto positive = [](Length value) { return std::max<Length>(value, 1); };
    player.width =
        positive(player.length(settings.width.value_or(orthogonal ? 24 * scale : geometry.tile_width / 4.0)));
    player.height =
        positive(player.length(settings.height.value_or(orthogonal ? 30 * scale : geometry.tile_height / 4.0)));
    player.run = positive(player.speed(settings.run_speed.value_or(220 * scale)));
    player.max_fall = positive(player.speed(settings.max_fall_speed.value_or(900 * scale)));
    player.climb = positive(player.speed(settings.climb_speed.value_or(120 * scale)));
    set_jump(player, settings, scale);
    set_running(player, settings);
    set_falling(player, settings);
    set_other_jumps(player, settings);
    set_dash(player, settings);
    if (settings.crouch_height && mode != Mode::top_down)
        player.crouch_depth = std::max<Length>(player.height - positive(player.length(*settings.crouch_height)), 0);

    const Point direction = Transform::rotation(settings.max_slope.value_or(50))({1, 0});
    player.max_grade = direction.y / direction.x + 1e-9;
    // In a platformer each stair is a floor of its own to jump from, so finer ones would be expensive.
    player.stair_pixels = std::max(geometry.tile_height / (mode == Mode::top_down ? 16 : 8), 1);
    player.stair = player.length(player.stair_pixels);
    return player;
}

PlayerSettings spelt_out(PlayerSettings settings, const Player& player) {
    settings.jump_height = settings.jump_time = std::nullopt;
    settings.gravity = static_cast<double>(player.gravity);
    settings.jump_speed = player.pixels_per_second(player.jumps.ground);
    settings.run_speed = player.pixels_per_second(player.run);
    settings.width = player.pixels(player.width);
    settings.height = player.pixels(player.height);
    return settings;
}

PlayerSettings in_zone(const PlayerSettings& settings, const Player& player, const Zone& zone) {
    // So low gravity leaves the speed of the jump as it is, and not its height.
    PlayerSettings result = spelt_out(settings, player);
    if (zone.player.jump_height || (zone.player.jump_time && !zone.player.jump_speed)) result.jump_speed = std::nullopt;
    if (zone.swim_speed) {
        result.run_speed = result.climb_speed = zone.swim_speed;
        result.acceleration = result.air_acceleration = result.friction = std::nullopt;
    }
    for_each_player_field([&](const PlayerField& field, auto member) {
        if (field.may_vary && zone.player.*member) result.*member = zone.player.*member;
    });
    return result;
}

}  // namespace tilec
