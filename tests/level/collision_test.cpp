#include "level/kind_grid.hpp"
#include "level/slices.hpp"

#include <catch2/catch.hpp>
#include <random>
#include <set>

using namespace tilec;

TEST_CASE("merged boxes cover each cell of their kind once, and no other", "[level]") {
    const bool sparse = GENERATE(false, true);
    const Role kind = GENERATE(Role::solid, Role::platform);
    std::mt19937 random{7};
    const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
    const CellRect area{sparse ? -20 : 0, sparse ? -9 : 0, 70, 30};
    const auto add_cells = [&](const CellRect& box, auto& cells) {
        for (int y = box.y; y < box.bottom(); ++y)
            for (int x = box.x; x < box.right(); ++x) cells.emplace(x, y);
    };
    KindGrid grid{area, sparse};
    std::set<std::pair<int, int>> painted;
    for (int i = 0; i < 60; ++i) {
        const CellRect box{area.x - 3 + below(74), area.y - 3 + below(34), 1 + below(40), 1 + below(3)};
        grid.add(box, Roles{i % 3 == 0 ? Role::hazard : kind}.collision_bits());
        if (i % 3 != 0) add_cells(box.intersected(area), painted);
    }
    std::multiset<std::pair<int, int>> merged;
    for (const CellRect& box : grid.merge(kind)) {
        add_cells(box, merged);
        CHECK((kind == Role::solid || box.height == 1));
    }
    CHECK(std::ranges::equal(merged, painted));
}

TEST_CASE("slices leave the notch of a concave polygon open", "[level]") {
    const std::vector<Point> cup{{0, 0}, {2, 0}, {2, 8}, {8, 8}, {8, 0}, {10, 0}, {10, 10}, {0, 10}};
    double area = 0;
    for (const Slice& part : slice(cup, true, 1)) area += (part.right - part.left) * (part.bottom - part.top);
    CHECK(area == 100 - 6 * 8);
}

TEST_CASE("a slanted line becomes stairs with no gap between them", "[level]") {
    const std::vector<Slice> stairs = slice(std::vector<Point>{{1, 0}, {9, 4}}, false, 4);
    REQUIRE(stairs.size() == 3);
    for (std::size_t i = 1; i < stairs.size(); ++i) {
        CHECK(stairs[i].left == stairs[i - 1].right);
        CHECK(stairs[i].top == stairs[i - 1].bottom);
        CHECK(stairs[i].grade == 0.5);
    }
}
