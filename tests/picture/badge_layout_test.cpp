#include "picture/badge_layout.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace tilec;

TEST_CASE("a badge stands on its place if there is room", "[picture]") {
    BadgeLayout layout{{0, 0, 400, 300}, 4};
    CHECK(layout.add({100, 100, 20, 20}, {60, 20}) == Rect{80, 76, 60, 20});
}

TEST_CASE("badges cover neither each other nor any place, and stay in the frame", "[picture]") {
    const Rect frame{0, 0, 600, 300};
    std::mt19937 random{1};
    const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
    for (int round = 0; round < 100; ++round) {
        BadgeLayout layout{frame, 4};
        std::vector<Rect> places(8);
        for (Rect& place : places) layout.keep_clear(place = {below(150), below(100), 24, 30});
        std::vector<Rect> taken = places;
        for (const Rect& place : places) {
            const Rect box = layout.add(place, {20 + below(200), 20});
            REQUIRE(std::ranges::none_of(taken, [&](const Rect& other) { return box.touches(other); }));
            REQUIRE((box.x >= 0 && box.y >= 0 && box.right() <= frame.right() && box.bottom() <= frame.bottom()));
            taken.push_back(box);
        }
    }
}
