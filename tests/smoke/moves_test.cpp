#include "smoke/advice.hpp"
#include "support/picture_level.hpp"

#include <catch2/catch.hpp>

// Each move decides a level by a tile or more, at the default numbers and 60 frames a second.
namespace tilec::test {
namespace {

using Picture = std::vector<std::string>;

std::string_view verdict(const Picture& rows, const PlayerSettings& player = {}, Mode mode = Mode::platformer) {
    return name_of(PictureLevel{rows, player, mode}.verdict());
}

// The default player crosses 7 tiles.
Picture gap(std::size_t width, char floor = '#') {
    const std::string air(width + 8, '.');
    return {air, 'S' + air.substr(2) + 'G', '#' + std::string(4, floor) + std::string(width, '.') + "###"};
}

// The default player climbs 4 tiles. The column before the ledge is filled with `filling`, and `foot` stands in it.
Picture ledge(std::size_t height, char filling = '.', char foot = 0) {
    Picture rows(height + 1, std::string{"....."} + filling + "##");
    rows.front() = ".......G";
    rows.back()[0] = 'S';
    if (foot != 0) rows.back()[4] = foot;
    rows.emplace_back("########");
    return rows;
}

// clang-format off
TEST_CASE("a heavier fall shortens a jump, and a held one lengthens it", "[moves]") {
    CHECK(verdict(gap(7)) == "reached");
    CHECK(verdict(gap(7), {.max_fall_speed = 3000, .fall_gravity = 9000}) == "unreachable");
    CHECK(verdict(ledge(6), {.jump_hold_time = 0.2}) == "reached");
    CHECK(verdict(ledge(9), {.jump_hold_time = 0.2}) == "unreachable");
    const Player player = make_player({.jump_speed = 360, .jump_hold_time = 14 / 60.0}, {.tile_width = 32, .tile_height = 32});
    CHECK(measure_jump(player).height == Approx(14 * 6 + 63.1).margin(0.1));
}

TEST_CASE("letting go makes a low jump", "[moves]") {
    const Picture low_spikes{"^^^^^^^^^",
                             ".........",
                             ".........",
                             "S.......G",
                             "###..####"};
    CHECK(verdict(low_spikes) == "unreachable");
    CHECK(verdict(low_spikes, {.release_gravity = 4000}) == "reached");
    CHECK(verdict(gap(9), {.release_gravity = 4000}) == "unreachable");
}

TEST_CASE("each jump has its own speed", "[moves]") {
    CHECK(verdict(ledge(7), {.air_jumps = 1}) == "reached");
    CHECK(verdict(ledge(7), {.air_jump_speed = 300}) == "unreachable");
    CHECK(verdict(ledge(5), {.air_jump_speed = 300}) == "reached");
    CHECK(verdict(ledge(8), {.wall_jump_lock = 0.2, .wall_jump_speed = 520}) == "reached");
    CHECK(verdict(ledge(8), {.wall_jump_lock = 0.4, .wall_jump_speed = 300, .wall_jump_push = 150}) == "unreachable");
}

TEST_CASE("a body slides down a wall, and glides while J is held", "[moves]") {
    const PictureLevel shaft{{"#S.G", "#..#", "#..#", "#..#", "#..#", "####"}, {.wall_slide_speed = 60, .glide_speed = 120}};
    const auto speed = [&](Buttons buttons) {
        return shaft.world.player.pixels_per_second(play(shaft.world, shaft.start(), {{buttons, 20}}, false).body.vy);
    };
    CHECK(speed(button::left) == 60);
    CHECK(speed(button::jump) == 120);
    CHECK(speed(button::none) > 300);
    CHECK(verdict(gap(14), {.glide_speed = 80}) == "reached");
    CHECK(verdict(gap(18), {.glide_speed = 80}) == "unreachable");
}

TEST_CASE("a dash is level, and there is one between footings", "[moves]") {
    const PlayerSettings one{.dash_speed = 640, .dash_time = 0.2};
    PlayerSettings two = one, upwards = one;
    two.dashes = 2;
    upwards.dash_eight_ways = true;
    CHECK(verdict(gap(11), one) == "reached");
    CHECK(verdict(gap(14), one) == "unreachable");
    CHECK(verdict(gap(14), two) == "reached");
    CHECK(verdict(ledge(6), one) == "unreachable");
    CHECK(verdict(ledge(7), upwards) == "reached");
    CHECK(verdict(ledge(10), upwards) == "unreachable");
}

TEST_CASE("a crouching body passes a low gap, and stays low until there is room", "[moves]") {
    const Picture tunnel{"########", "..####..", "S......G", "########"};
    CHECK(verdict(tunnel, {.height = 50}) == "unreachable");
    CHECK(verdict(tunnel, {.height = 50, .crouch_height = 33}) == "unreachable");
    const PictureLevel level{tunnel, {.height = 50, .crouch_height = 30}};
    CHECK(level.verdict() == Verdict::reached);
    CHECK(play(level.world, level.start(), {{button::right | button::down, 20}, {button::right, 5}}, false).body.crouching);
}

TEST_CASE("a runner cannot stop or turn, except at a turning wall or by a wall jump", "[moves]") {
    CHECK(verdict({"G..S...#", "########"}, {.jump_speed = 100, .auto_run = true}) == "unreachable");
    CHECK(verdict({"G..S...Y", "########"}, {.jump_speed = 100, .auto_run = true}) == "reached");
    CHECK(verdict({"G..S...#", "########"}, {.jump_speed = 100, .wall_jump = true, .auto_run = true}) == "reached");
}

TEST_CASE("a flip takes the body to the ceiling, and off the map if there is none", "[moves]") {
    Picture rows{"####################", "....................", "....................", "S..................G", "####^^^^^^^^^^^^####"};
    CHECK(verdict(rows, {.auto_run = true, .gravity_flip = true}) == "reached");
    rows[0] = "###..............###";
    CHECK(verdict(rows, {.auto_run = true, .gravity_flip = true}) == "unreachable");
    CHECK(verdict(rows, {.gravity_flip = true}) == "unreachable");
}

TEST_CASE("zones change how far the body gets", "[moves]") {
    CHECK(verdict(ledge(9, 'W')) == "reached");
    CHECK(verdict(ledge(9, 'U')) == "reached");
    CHECK(verdict(ledge(9, 'L')) == "reached");
    CHECK(verdict(ledge(16, 'L')) == "unreachable");
    const Picture belt{"##########", "S........G", "##CCCCCC##"};
    CHECK(verdict(belt, {.height = 32}) == "unreachable");
    CHECK(verdict(belt, {.height = 32, .run_speed = 300}) == "reached");
}

TEST_CASE("a body keeps sliding on ice", "[moves]") {
    const auto slid = [](char floor) {
        const PictureLevel level{{"S........G", "#" + std::string(9, floor)}};
        return play(level.world, level.start(), {{button::right, 20}, {button::none, 10}}, false).body.vx;
    };
    CHECK(slid('#') == 0);
    CHECK(slid('I') == 220 * 60);
}

TEST_CASE("a patrolling hazard can be jumped, but not passed in a corridor", "[moves]") {
    Picture rows{"............",
                 "............",
                 "....####....",
                 "S..Z....m..G",
                 "############"};
    CHECK(verdict(rows) == "reached");
    rows[0] = rows[1] = rows[2] = "...######...";
    rows.insert(rows.begin(), 4, "...######...");
    CHECK(verdict(rows) == "unreachable");
}

TEST_CASE("a blinking hazard is passed while it is off, if that is long enough", "[moves]") {
    const auto crossing = [](const std::string& row) {
        Picture rows(6, "...######...");
        rows.insert(rows.end(), {row, "############"});
        return verdict(rows);
    };
    CHECK(crossing("S...bb.....G") == "reached");
    CHECK(crossing("S...bbbb...G") == "unreachable");
}

TEST_CASE("an enemy throws up a body that lands on it, and kills from the side", "[moves]") {
    CHECK(verdict(ledge(6, '.', 'E')) == "reached");
    CHECK(verdict(ledge(8, '.', 'E')) == "unreachable");
    CHECK(verdict({"#####", "S.E.G", "#####"}) == "unreachable");
}

TEST_CASE("a solid platform carries, pushes and crushes", "[moves]") {
    const PictureLevel pusher{{"#######G", "P.S..m##", "########"}, {.height = 32}};
    CHECK(play(pusher.world, pusher.start(), {{button::none, 40}}, false).body.x == pusher.world.player.length(96));
    CHECK(play(pusher.world, pusher.start(), {{button::none, 200}}, false).fate == Fate::hurt);
    Picture rows = ledge(8, '.', 'P');
    rows[3][4] = 'm';
    CHECK(verdict(rows) == "reached");
    CHECK(verdict(ledge(8, '.', 'P')) == "unreachable");
}

TEST_CASE("a block breaks in its own way only", "[moves]") {
    const auto wall = [](char block, const PlayerSettings& player = {}) {
        return verdict({"#########", std::string{"S..."} + block + block + "..G", "#########"}, player);
    };
    CHECK(wall('1') == "reached");
    CHECK(wall('2') == "unreachable");
    CHECK(wall('3') == "unreachable");
    CHECK(wall('3', {.dash_speed = 600}) == "reached");
    CHECK(verdict({"....G", "#222#", ".....", "S....", "#####"}) == "reached");
    CHECK(verdict({"S....", "#222#", ".....", "....G", "#####"}) == "unreachable");
}

TEST_CASE("a goal waits for what it needs, and not for the coins", "[moves]") {
    CHECK(verdict({"######o#", "########", "N..S...G", "########"}) == "reached");
    const Run run = PictureLevel{{"######N#", "########", "o..S...G", "########"}}.run();
    CHECK(run.verdict == Verdict::unreachable);
    CHECK(run.lacks_only_coins);
}

TEST_CASE("a top-down corridor is closed by a patrol, a long blink or a strong push", "[moves]") {
    const auto corridor = [](const std::string& inside, const PlayerSettings& player = {}) {
        Picture rows(9, "......######......");
        rows[4] = "S....." + inside + ".....G";
        return verdict(rows, player, Mode::top_down);
    };
    CHECK(corridor("Z....m") == "unreachable");
    CHECK(corridor(".bbbb.") == "unreachable");
    CHECK(corridor("..bb..") == "reached");
    Picture rows(9, "........");
    rows[0][3] = 'S';
    rows[3] = rows[5] = rows[4] = "###U####";
    rows[8][3] = 'G';
    CHECK(verdict(rows, {.acceleration = 600}, Mode::top_down) == "unreachable");
    CHECK(verdict(rows, {.run_speed = 300, .acceleration = 600}, Mode::top_down) == "reached");
}

TEST_CASE("a top-down body with momentum speeds up and slows down", "[moves]") {
    const PictureLevel level{{"S.......", "........", ".......G"}, {.acceleration = 600, .friction = 300}, Mode::top_down};
    const Body body = play(level.world, level.start(), {{button::down, 10}, {button::none, 4}}, false).body;
    CHECK(level.world.player.pixels_per_second(body.vy) == 80);
    CHECK(level.verdict() == Verdict::reached);
}
// clang-format on

}  // namespace
}  // namespace tilec::test
