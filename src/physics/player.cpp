#include "physics/player.hpp"

#include "map/transform.hpp"

#include <cmath>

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
    if (settings.jump_height) player.jump = jump_for_height(player.length(*settings.jump_height), player.gravity);
    else
        player.jump = player.speed(
            settings.jump_speed.value_or(settings.jump_time ? gravity * *settings.jump_time : 520 * scale));
}

void set_abilities(Player& player, const PlayerSettings& settings) {
    const auto frames = [&](std::optional<double> seconds) {
        return static_cast<int>(std::lround(seconds.value_or(0) * player.fps));
    };
    const auto rate = [](std::optional<double> setting, Length otherwise) {
        return setting ? std::llround(*setting) : otherwise;
    };
    if (settings.jump_cut_speed) player.jump_cut = player.speed(*settings.jump_cut_speed);
    player.has_momentum = settings.acceleration || settings.air_acceleration || settings.friction;
    player.acceleration = std::max<Length>(rate(settings.acceleration, 2 * player.run), 1);
    player.air_acceleration = rate(settings.air_acceleration, player.acceleration);
    player.friction = rate(settings.friction, player.acceleration);
    player.air_jumps = settings.air_jumps.value_or(0);
    player.coyote_frames = frames(settings.coyote_time);
    player.wall_jump = settings.wall_jump.value_or(false);
    player.wall_lock_frames = frames(settings.wall_jump_lock);
    player.drop_through = settings.drop_through.value_or(false);
}

}  // namespace

Length Player::length(double pixels) const {
    return std::llround(std::clamp(pixels * static_cast<double>(pixel), -0x1p56, 0x1p56));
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
    set_abilities(player, settings);

    const Point direction = Transform::rotation(settings.max_slope.value_or(50))({1, 0});
    player.max_grade = direction.y / direction.x + 1e-9;
    // In a platformer each stair is a floor of its own to jump from, so finer ones would be expensive.
    player.stair_pixels = std::max(geometry.tile_height / (mode == Mode::top_down ? 16 : 8), 1);
    player.lift = player.length((player.pixels(player.run) + player.stair_pixels) * player.max_grade) + 1;
    player.ledge = player.length(player.stair_pixels);
    return player;
}

}  // namespace tilec
