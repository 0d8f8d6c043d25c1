#include "support/random_level.hpp"

namespace tilec::test {

std::vector<std::string> random_rows(Dice& dice, std::string_view extras) {
    const int width = dice.between(8, 13), height = dice.between(6, 8), clutter = dice.between(5, 28);
    std::vector<std::string> rows(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), '.'));
    for (std::string& row : rows)
        for (char& cell : row)
            if (dice.chance(&row == &rows.back() ? 65 : clutter)) cell = dice.one_of({'#', '#', '#', '#', '-', '^'});
    for (const char letter : extras) {
        const int x = dice.between(1, width - 2), y = dice.between(1, height - 2);
        rows[y][x] = letter;
        if (letter == 'H') rows[y - 1][x] = 'H';
        if (letter == '/' || letter == '\\') rows[y + 1][x] = '#';
    }
    const int start = dice.between(height - 4, height - 2);
    rows[start][0] = 'S';
    rows[start + 1][0] = '#';
    rows[dice.between(0, height - 2)].back() = 'G';
    return rows;
}

PlayerSettings random_player(Dice& dice, std::string_view abilities) {
    const auto has = [&](char letter) { return abilities.find(letter) != std::string_view::npos; };
    PlayerSettings player;
    const int fps = abilities.empty() ? dice.one_of({12, 15, 20, 30}) : dice.one_of({10, 12});
    player.fps = fps;
    player.width = dice.one_of({16, 24, 32, 40});
    player.height = dice.one_of({16, 24, 30, 32});
    player.run_speed = fps * (abilities.empty() ? dice.one_of({4, 6, 8, 11, 40}) : dice.one_of({8, 8, 12, 16}));
    player.gravity = fps * fps * (abilities.empty() ? dice.one_of({1.0, 1.7, 2.0, 4.0}) : dice.one_of({4.0, 6.0}));
    player.jump_speed = fps * 2 * dice.between(7, 14);
    player.max_fall_speed = fps * dice.one_of({12, 24, 48});
    player.climb_speed = fps * dice.one_of({6, 8});
    if (has('a')) player.air_jumps = dice.between(1, 2);
    if (has('w')) player.wall_jump = true;
    if (has('w') && dice.chance(50)) player.wall_jump_lock = 0.25;
    if (has('c')) player.coyote_time = dice.one_of({0.1, 0.3});
    if (has('d')) player.drop_through = true;
    if (has('u')) player.jump_cut_speed = fps * dice.one_of({0, 4, 10});
    if (has('m')) {
        player.acceleration = fps * fps * dice.one_of({1, 2, 4});
        player.air_acceleration = fps * fps * dice.one_of({0, 1, 2});
        player.friction = fps * fps * dice.one_of({0, 2, 8});
    }
    return player;
}

}  // namespace tilec::test
