#include "support/random_level.hpp"

namespace tilec::test {

std::vector<std::string> random_rows(Dice& dice, const LevelRecipe& recipe) {
    const bool is_small = recipe.fps == 60;
    const int width = is_small ? dice.between(5, 6) : dice.between(8, 13);
    const int height = is_small ? 5 : dice.between(6, 8), clutter = dice.between(5, 28);
    std::vector<std::string> rows(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '.'));
    for (std::string& row : rows)
        for (char& cell : row)
            if (dice.chance(&row == &rows.back() ? 65 : clutter)) cell = dice.one_of({'#', '#', '#', '#', '-', '^'});
    int y = 0;
    for (const char letter : recipe.extras) {
        const int x = dice.between(1, width - 2);
        // A level path repeats sooner than a slanted one, so more of its levels can be searched to the end.
        if (letter != 'm' || dice.chance(30)) y = dice.between(1, height - 2);
        rows[y][x] = letter;
        if (std::string_view{"HWUL"}.find(letter) != std::string_view::npos) rows[y - 1][x] = letter;
        if (letter == '/' || letter == '\\') rows[y + 1][x] = '#';
    }
    const int start = dice.between(height - 4, height - 2);
    rows[start][0] = 'S';
    rows[start - 1][0] = '.';
    rows[start + 1][0] = '#';
    const int goal = dice.between(dice.chance(50) ? 0 : height - 3, height - 2);
    rows[goal].back() = 'G';
    if (dice.chance(10))
        for (std::string& row : rows) row[width - 2] = dice.one_of({'#', '^', '*', '|'});
    if (is_small) rows.insert(rows.begin(), std::string(rows[0].size(), '#'));
    if (recipe.has_shaft) {
        const int x = dice.between(2, width - 3);
        rows.back()[x] = '.';
        rows.resize(rows.size() + 6, std::string(rows[0].size(), '#'));
        for (int row = height; row < height + 5; ++row) rows[row][x] = rows[row][x + 1] = '.';
        rows[height + 4][x + 1] = dice.one_of({'.', '.', '^', '*', 'G', 'G'});
    }
    return rows;
}

PlayerSettings random_player(Dice& dice, const LevelRecipe& recipe) {
    const auto has = [&](char letter) { return recipe.abilities.find(letter) != std::string_view::npos; };
    const int fps = recipe.fps != 0 ? recipe.fps : dice.one_of({10, 12});
    // In pixels a frame. At the full rate they are those of a real game.
    const auto speed = [&](std::initializer_list<double> values) { return fps * dice.one_of(values); };
    const auto rate = [&](std::initializer_list<double> values) { return fps * speed(values); };
    PlayerSettings player{.width = dice.one_of({16, 24, 28, 32}), .height = dice.one_of({16, 24, 30, 32}), .fps = fps};
    if (fps == 60) {
        player.run_speed = speed({4});
        player.gravity = rate({0.5, 1});
        player.jump_speed = speed({6, 8, 10});
    } else {
        player.run_speed = recipe.fps != 0 ? speed({4, 6, 8, 11, 40}) : speed({8, 8, 12, 16});
        player.gravity = recipe.fps != 0 ? rate({1, 1.7, 2, 4}) : rate({4, 6});
        player.jump_speed = fps * 2 * dice.between(7, 14);
    }
    player.max_fall_speed = speed({12, 24, 48});
    player.climb_speed = speed({6, 8});
    if (has('a')) player.air_jumps = dice.between(1, 2);
    if (has('a') && dice.chance(50)) player.air_jump_speed = *player.jump_speed / 2;
    if (has('f')) player.fall_gravity = 2 * *player.gravity;
    if (has('r')) player.release_gravity = dice.one_of({2, 3}) * *player.gravity;
    if (has('h')) player.jump_hold_time = 0.2;
    if (has('h')) *player.jump_speed /= 2;
    if (has('h')) player.jump_is_fixed = dice.chance(30);
    if (has('p')) {
        player.wall_jump_push = 2 * *player.run_speed;
        player.wall_jump_speed = *player.jump_speed / 2;
        player.wall_slide_speed = speed({2, 4});
    }
    if (has('x') || has('X')) player.dash_speed = 3 * *player.run_speed;
    if (has('X')) player.dash_eight_ways = true;
    if (has('g')) player.glide_speed = speed({2, 4});
    if (has('k')) player.height = 44;
    if (has('k')) player.crouch_height = dice.one_of({16, 30});
    if (has('A')) player.auto_run = true;
    if (has('F')) player.gravity_flip = true;
    if (has('w')) player.wall_jump = true;
    if (has('w') && dice.chance(50)) player.wall_jump_lock = 0.25;
    if (has('c')) player.coyote_time = dice.one_of({0.1, 0.3});
    if (has('d')) player.drop_through = true;
    if (has('u')) player.jump_cut_speed = speed({0, 4, 10});
    if (has('m') && recipe.mode == Mode::top_down) {
        // Two axes of speed multiply the states.
        player.run_speed = speed({16});
        player.acceleration = rate({8});
        player.friction = rate({0, 8, 16});
    } else if (has('m')) {
        player.acceleration = rate({1, 2, 4});
        player.air_acceleration = rate({0, 1, 2});
        player.friction = rate({0, 2, 8});
    }
    return player;
}

}  // namespace tilec::test
