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
    if (player.has_momentum) {
        add("acceleration", rate(player.acceleration));
        add("friction", rate(player.friction));
    }
    if (mode == Mode::top_down) return values;

    const auto add_if = [&](bool is_on, std::string_view name, double value) {
        if (is_on) add(name, value);
    };
    const auto add_flag = [&](std::string_view name, bool is_on) {
        if (is_on) values.push_back({name, true});
    };
    const Player::Jumps& jumps = player.jumps;
    add_if(player.has_momentum, "air_acceleration", rate(player.air_acceleration));
    add("gravity", rate(player.gravity));
    add("jump_speed", speed(jumps.ground));
    add("max_fall_speed", speed(player.max_fall));
    add("climb_speed", speed(player.climb));
    add_if(player.fall_gravity != player.gravity, "fall_gravity", rate(player.fall_gravity));
    add_if(!player.has_one_gravity(), "release_gravity", rate(player.release_gravity));
    add_if(jumps.hold_frames > 0, "jump_hold_time", seconds(jumps.hold_frames));
    add_flag("jump_is_fixed", jumps.is_fixed);
    add_if(jumps.cut.has_value(), "jump_cut_speed", speed(jumps.cut.value_or(0)));
    add_if(jumps.in_air > 0, "air_jumps", jumps.in_air);
    add_if(jumps.air != jumps.ground, "air_jump_speed", speed(jumps.air));
    add_if(jumps.coyote_frames > 0, "coyote_time", seconds(jumps.coyote_frames));
    add_flag("drop_through", player.drop_through);
    add_flag("wall_jump", jumps.off_walls);
    add_if(jumps.off_walls, "wall_jump_lock", seconds(jumps.wall_lock_frames));
    add_if(jumps.wall != jumps.ground, "wall_jump_speed", speed(jumps.wall));
    add_if(jumps.wall_push != player.run, "wall_jump_push", speed(jumps.wall_push));
    add_if(player.max_wall_slide < player.max_fall, "wall_slide_speed", speed(player.max_wall_slide));
    add_if(player.max_glide < player.max_fall, "glide_speed", speed(player.max_glide));
    add_if(player.crouch_depth > 0, "crouch_height", player.pixels(player.height - player.crouch_depth));
    if (player.dash.count > 0) {
        add("dash_speed", speed(player.dash.speed));
        add("dash_time", seconds(player.dash.frames));
        add("dashes", player.dash.count);
        add_flag("dash_eight_ways", player.dash.eight_ways);
    }
    add_flag("auto_run", player.auto_run);
    add_flag("gravity_flip", player.gravity_flip);
    return values;
}

}  // namespace tilec
