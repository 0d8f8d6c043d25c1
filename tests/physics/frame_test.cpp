#include "physics/frame.hpp"
#include "support/random_level.hpp"

#include <catch2/catch.hpp>
#include <cmath>

namespace tilec::test {
namespace {

bool is_inside_solid(const World& world, const Body& body) {
    return std::ranges::any_of(world.pieces.find(world.box_of(body), body.keys), &Piece::is_solid);
}

// Holds random buttons for random times, and shows `check` the body after each frame that it lives through.
template <class Check>
void mash_buttons(const PictureLevel& level, Dice& dice, Check&& check) {
    Stepper stepper{level.world};
    Body body = level.start();
    for (int press = 0; press < 100; ++press) {
        const auto buttons = static_cast<Buttons>(dice.between(0, 63));
        for (int frames = dice.between(1, 12); frames > 0; --frames) {
            if (is_dead(stepper.step(body, buttons))) body = level.start();
            check(body);
        }
    }
}

TEST_CASE("under random buttons the body never ends a frame inside a solid", "[physics]") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice{seed};
        const std::vector<std::string> rows = random_rows(dice, {.extras = "//\\\\HMmKD!Tt"});
        const PictureLevel level{rows,
                                 random_player(dice, seed % 2 == 0 ? LevelRecipe{.fps = 20} : LevelRecipe{"awcdum"}),
                                 seed % 5 == 0 ? Mode::top_down : Mode::platformer};
        if (is_inside_solid(level.world, level.start())) continue;
        int inside = 0;
        mash_buttons(level, dice, [&](const Body& body) { inside += is_inside_solid(level.world, body) ? 1 : 0; });
        INFO("seed " << seed);
        CHECK(inside == 0);
    }
}

TEST_CASE("the choices lead to every state that any buttons lead to", "[physics]") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        const std::vector<std::string> rows = random_rows(dice, {.extras = "HH/W"});
        const PictureLevel level{rows, random_player(dice, {dice.one_of({"xuak", "Xhgd", "AFxa", "xwrc"})})};
        if (is_inside_solid(level.world, level.start())) continue;
        Stepper stepper{level.world};
        int missed = 0;
        mash_buttons(level, dice, [&](const Body& body) {
            if (!dice.chance(5)) return;
            const auto after = [&](Buttons buttons) {
                Body next = body;
                return is_dead(stepper.step(next, buttons)) ? Body{} : next;
            };
            const std::span<const Buttons> choices = stepper.choices(body);
            std::vector<Body> found{Body{}};
            std::ranges::transform(std::vector(choices.begin(), choices.end()), std::back_inserter(found), after);
            for (int buttons = 0; buttons < 2 * button::dash; ++buttons)
                missed += std::ranges::count(found, after(static_cast<Buttons>(buttons))) == 0 ? 1 : 0;
        });
        INFO("seed " << seed);
        CHECK(missed == 0);
    }
}

TEST_CASE("the body never passes a wall of one tile, at any speed", "[physics]") {
    const double speed = GENERATE(100, 1'921, 7'777, 100'000);
    const Mode mode = GENERATE(Mode::platformer, Mode::top_down);
    const PictureLevel level{{".......", ".#####.", ".#...#.", ".#.S.#.", ".#####.", "......G"},
                             {.run_speed = speed, .gravity = 20 * speed, .jump_speed = speed, .max_fall_speed = speed},
                             mode};
    const Box room = level.world.player.box({64, 64, 96, 64});
    Dice dice{1};
    int outside = 0;
    mash_buttons(level, dice, [&](const Body& body) { outside += room.contains(level.world.box_of(body)) ? 0 : 1; });
    CHECK(outside == 0);
}

TEST_CASE("a standing body stays where it is, and can jump in any frame", "[physics]") {
    for (unsigned seed = 0; seed < 50; ++seed) {
        Dice dice{seed};
        const PictureLevel level{{"....G", "..S..", seed % 2 == 0 ? "#####" : "-----"}, random_player(dice)};
        Stepper stepper{level.world};
        Body body = level.start();
        for (int frame = 0; frame < 20; ++frame) {
            stepper.step(body, button::left | button::right);
            Body jumper = body;
            stepper.step(jumper, button::jump);
            REQUIRE(body == level.start());
            REQUIRE(jumper.y < body.y);
        }
    }
}

TEST_CASE("a known run ends in a known state", "[physics]") {
    const PictureLevel level{{"..........", ".S.......G", "##########"}};
    const Playback playback = play(level.world, level.start(),
                                   {{button::right, 12}, {button::right | button::jump, 1}, {button::none, 9}}, false);
    // 13 frames at 220 px/s; 10 frames of a jump of 520 px/s under 980 px/s².
    CHECK(playback.body.x == 36 * 3600 + 13 * 220 * 60);
    CHECK(playback.body.y == 34 * 3600 - 10 * 520 * 60 + 55 * 980);
    CHECK(playback.body.vy == -520 * 60 + 10 * 980);
}

TEST_CASE("a body follows a slope down without leaving the ground", "[physics]") {
    const PictureLevel level{{"S.......", "#\\......", "##\\....G", "########"}};
    int airborne = 0;
    const Playback playback = play(level.world, level.start(), {{button::right, 100}}, false,
                                   [&](const Body& body) { airborne += body.vy != 0 ? 1 : 0; });
    CHECK(playback.fate == Fate::at_goal);
    CHECK(airborne == 0);
}

TEST_CASE("a moving platform covers the same distance in every frame, round corners too", "[physics]") {
    const Patrol patrol{{{0, 0}, {1000, 0}, {1000, 500}, {0, 500}}, {100, 10}, 70};
    for (int time = 0; time < 2 * patrol.period(); ++time) {
        const Box from = patrol.at(time), to = patrol.at(time + 1);
        REQUIRE(std::abs(to.left - from.left) + std::abs(to.top - from.top) == 70);
    }
    CHECK(patrol.at(patrol.period()) == patrol.at(0));
}

TEST_CASE("a moving platform carries the body", "[physics]") {
    const PictureLevel level{{".....G", "......", "S.....", "M....."}};
    const PictureLevel lift{{".....G", "...m..", "S.....", "M....."}};
    CHECK(play(level.world, level.start(), {{button::none, 200}}, false).body == level.start());
    Body body = lift.start();
    Stepper stepper{lift.world};
    for (int frame = 0; frame < 400; ++frame) {
        stepper.step(body, button::none);
        const Box platform = lift.world.movers[0].patrol.at(body.time);
        REQUIRE(body.y + lift.world.player.height == platform.top);
        REQUIRE(body.x - platform.left == lift.start().x);
    }
}

TEST_CASE("two teleports that lead to each other do not trap the body", "[physics]") {
    const PictureLevel level{{"ST.#...G", "########"}};
    World world = level.world;
    const Length pad = world.player.length(4 * 32);
    world.destinations = {{pad, level.start().y}, {world.player.length(32), level.start().y}};
    std::vector<Piece> pieces{world.pieces.all().begin(), world.pieces.all().end()};
    pieces.push_back({.box = world.player.box({32, 0, 32, 32}), .kind = PieceKind::teleport, .index = 0});
    pieces.push_back({.box = world.player.box({128, 0, 32, 32}), .kind = PieceKind::teleport, .index = 1});
    world.pieces = PieceIndex{pieces};
    CHECK(play(world, level.start(), {{button::right, 100}}, false).fate == Fate::at_goal);
}

}  // namespace
}  // namespace tilec::test
