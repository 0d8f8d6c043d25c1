#include "smoke/advice.hpp"
#include "support/picture_level.hpp"

#include <catch2/catch.hpp>

namespace tilec::test {
namespace {

using Rows = std::vector<std::string>;
using enum Verdict;

// clang-format off
const Rows high_ledge{"........",
                      "......G.",
                      ".....###",
                      ".....###",
                      ".....###",
                      ".....###",
                      ".S...###",
                      "########"};

// A pit this many tiles wide, after a run-up of so many.
Rows pit(std::size_t run_up, std::size_t width) {
    const std::string air(run_up + width + 3, '.');
    return {air, 'S' + air.substr(2) + 'G', std::string(run_up, '#') + std::string(width, '.') + "###"};
}

TEST_CASE("a short pit of spikes can be jumped, and the replay shows how", "[smoke]") {
    const PictureLevel level{{"..........",
                              ".S......G.",
                              "####^^####"}};
    const Run run = level.run();
    REQUIRE(run.verdict == reached);
    CHECK(play(level.world, run.body, run.replay, false).fate == Fate::at_goal);
}

TEST_CASE("an unreachable goal comes with how near the player gets, and with what would fix it", "[smoke]") {
    const Run run = PictureLevel{high_ledge}.run(Depth::detail);
    REQUIRE(run.verdict == unreachable);
    CHECK(run.nearest.value().right() == 160);
    CHECK(run.repairs == std::vector<std::string>{"the ledge at column 5, row 2 is 27 px too high", "reachable with jump_speed 569 (it is 520)"});
    CHECK(PictureLevel{high_ledge, {.jump_speed = 569}}.verdict() == reached);
    CHECK(PictureLevel{high_ledge, {.jump_speed = 568}}.verdict() == unreachable);
}

TEST_CASE("a spent budget is undecided, never a pass", "[smoke]") {
    PictureLevel level{pit(3, 3)};
    level.smoke.budget = 50;
    CHECK(level.verdict() == undecided);
}

TEST_CASE("abilities open ways that are proved shut without them", "[smoke]") {
    CHECK(PictureLevel{high_ledge, {.air_jumps = 1}}.verdict() == reached);
    CHECK(PictureLevel{high_ledge, {.wall_jump = true}}.verdict() == reached);
    CHECK(PictureLevel{high_ledge, {.jump_speed = 330, .jump_cut_speed = 100, .coyote_time = 0.1, .air_jumps = 1}}.verdict() == unreachable);
    CHECK(PictureLevel{pit(3, 8)}.verdict() == unreachable);
    CHECK(PictureLevel{pit(3, 8), {.coyote_time = 0.1}}.verdict() == reached);

    const Rows cellar{".S..",
                      "#--#",
                      "#.G#",
                      "####"};
    CHECK(PictureLevel{cellar}.verdict() == unreachable);
    CHECK(PictureLevel{cellar, {.drop_through = true}}.verdict() == reached);

    const Rows low_spikes{"^^^^^^^^^",
                          ".........",
                          ".........",
                          "S.......G",
                          "###..####"};
    CHECK(PictureLevel{low_spikes}.verdict() == unreachable);
    CHECK(PictureLevel{low_spikes, {.jump_cut_speed = 100}}.verdict() == reached);
}

TEST_CASE("a gap too wide for its run-up is proved so", "[smoke]") {
    const PlayerSettings slow_starter{.acceleration = 100, .air_acceleration = 0};
    CHECK(PictureLevel{pit(12, 7), slow_starter}.verdict() == reached);
    CHECK(PictureLevel{pit(2, 7), slow_starter}.verdict() == unreachable);
    CHECK(PictureLevel{pit(2, 7), {.acceleration = 60}}.verdict() == unreachable);
}

TEST_CASE("ladders, springs, teleports and moving platforms lead up a ledge", "[smoke]") {
    const auto with = [](std::initializer_list<std::tuple<char, int, int>> letters) {
        Rows rows = high_ledge;
        for (const auto& [letter, x, y] : letters) rows[y][x] = letter;
        return PictureLevel{rows}.verdict();
    };
    CHECK(with({{'H', 4, 5}, {'H', 4, 4}}) == reached);
    CHECK(with({{'!', 3, 6}}) == reached);
    CHECK(with({{'T', 3, 6}, {'t', 7, 1}}) == reached);
    CHECK(with({{'M', 3, 6}, {'m', 3, 3}}) == reached);
}

TEST_CASE("a moving platform ferries the player over a pit, unless it stops too far short", "[smoke]") {
    Rows rows = pit(3, 24);
    rows[2][3] = 'M';
    Rows short_ferry = rows;
    rows[2][24] = short_ferry[2][12] = 'm';
    CHECK(PictureLevel{rows}.verdict() == reached);
    CHECK(PictureLevel{short_ferry}.verdict() == unreachable);
}

TEST_CASE("slopes are walked without a jump, up to the steepest angle", "[smoke]") {
    const Rows hill{"..........",
                    "..../#\\...",
                    "S../###\\.G",
                    "##########"};
    CHECK(PictureLevel{hill, {.jump_speed = 0}}.verdict() == reached);
    CHECK(PictureLevel{hill, {.jump_speed = 0, .max_slope = 40}}.verdict() == unreachable);
}

TEST_CASE("a key opens its gate, but not from behind it", "[smoke]") {
    const Mode mode = GENERATE(Mode::platformer, Mode::top_down);
    CHECK(PictureLevel{{"########", "K.S.D..G", "########"}, {}, mode}.verdict() == reached);
    CHECK(PictureLevel{{"########", "..S.D.KG", "########"}, {}, mode}.verdict() == unreachable);
}

TEST_CASE("a body exactly as wide as a gap needs to line up with it", "[smoke]") {
    const Rows shaft{"S........",
                     "####.####",
                     "####G####"};
    CHECK(PictureLevel{shaft, {.width = 32, .run_speed = 240}}.verdict() == reached);
    CHECK(PictureLevel{shaft, {.width = 32, .run_speed = 300, .jump_speed = 0}}.verdict() == unreachable);
}

TEST_CASE("a goal that waits for coins is reached in an order that works", "[smoke]") {
    Rows rows{"o......S....",
              "#########..#",
              "#..........#",
              "#..........#",
              "#..........#",
              "#..........#",
              "#G.......o.#",
              "############"};
    PictureLevel level{rows};
    level.smoke.collect_coins = true;
    const Run run = level.run();
    REQUIRE(run.verdict == reached);
    CHECK(play(level.world, run.body, run.replay, true).coins_left == 0);

    rows[2][1] = 'o';
    rows[2][2] = rows[3][1] = '#';
    PictureLevel sealed{rows};
    CHECK(sealed.run().coins == std::vector<bool>{true, false, true});
    sealed.smoke.collect_coins = true;
    CHECK(sealed.verdict() == unreachable);
}

TEST_CASE("a deep pit is a soft lock, unless one can die in it", "[smoke]") {
    Rows rows{"S......G",
              "###..###",
              "###..###",
              "###..###",
              "###..###",
              "###..###",
              "########"};
    const PictureLevel level{rows};
    const SoftLock lock = level.run().soft_lock.value();
    CHECK(lock.body.bottom() == 6 * 32);
    CHECK(level.world.player.pixels(level.world.box_of(play(level.world, level.start(), lock.replay, false).body)) == lock.body);
    rows[5][3] = '^';
    CHECK_FALSE(PictureLevel{rows}.run().soft_lock);
}
// clang-format on

TEST_CASE("the margin tells a bare pass from an easy one", "[smoke]") {
    PictureLevel bare{pit(3, 7)}, easy{pit(3, 3)};
    bare.smoke.margin = easy.smoke.margin = 10;
    CHECK(bare.run().when_weaker == unreachable);
    CHECK(easy.run().when_weaker == reached);
    CHECK(bare.run(Depth::detail).margin.value().both < 10);
    CHECK(easy.run(Depth::detail).margin.value().both > 30);
}

TEST_CASE("the default jump is as high as the design says, at each frame rate", "[smoke]") {
    const auto [fps, height] = GENERATE(table<int, double>({{30, 129.3}, {60, 133.6}, {144, 136.2}}));
    CHECK(measure_jump(make_player({.fps = fps}, {.tile_width = 32, .tile_height = 32})).height ==
          Approx(height).margin(0.05));
}

TEST_CASE("a jump given as a height and a time rises that high", "[smoke]") {
    const Player player = make_player({.jump_height = 96, .jump_time = 0.4}, {.tile_width = 32, .tile_height = 32});
    CHECK(player.gravity == 1200);
    CHECK(measure_jump(player).height == Approx(96).margin(0.01));
    CHECK(measure_jump(player).height >= 96);
}

}  // namespace
}  // namespace tilec::test
