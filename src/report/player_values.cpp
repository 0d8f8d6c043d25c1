#include "report/player_values.hpp"

#include <cmath>

namespace tilec {

std::vector<PlayerValue> player_values(const Player& player, Mode mode) {
    std::vector<PlayerValue> values;
    if (mode == Mode::scenery) return values;
    const auto add = [&](std::string_view name, double value) {
        const double rounded = std::round(value * 1000) / 1000;
        if (rounded == std::trunc(rounded)) values.push_back({name, static_cast<std::int64_t>(rounded)});
        else values.push_back({name, rounded});
    };
    const auto speed = [&](Length per_frame) { return player.pixels_per_second(per_frame); };
    const auto rate = [&](Length per_frame) { return speed(per_frame) * player.fps; };
    const auto seconds = [&](double frames) { return frames / player.fps; };

    add("width", player.pixels(player.width));
    add("height", player.pixels(player.height));
    add("fps", player.fps);
    add("run_speed", speed(player.run));
    if (mode == Mode::top_down) return values;

    if (player.has_momentum) {
        add("acceleration", rate(player.acceleration));
        add("friction", rate(player.friction));
        add("air_acceleration", rate(player.air_acceleration));
    }
    add("gravity", rate(player.gravity));
    add("jump_speed", speed(player.jump));
    add("max_fall_speed", speed(player.max_fall));
    add("climb_speed", speed(player.climb));
    if (player.jump_cut) add("jump_cut_speed", speed(*player.jump_cut));
    if (player.air_jumps > 0) add("air_jumps", player.air_jumps);
    if (player.coyote_frames > 0) add("coyote_time", seconds(player.coyote_frames));
    if (player.drop_through) values.push_back({"drop_through", true});
    if (player.wall_jump) {
        values.push_back({"wall_jump", true});
        add("wall_jump_lock", seconds(player.wall_lock_frames));
    }
    return values;
}

}  // namespace tilec
