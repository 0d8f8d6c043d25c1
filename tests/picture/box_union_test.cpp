#include "picture/box_union.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

TEST_CASE("boxes that overlap or touch become few that do not overlap", "[picture]") {
    using Boxes = std::vector<CellRect>;
    CHECK(union_of({}).empty());
    CHECK(union_of(Boxes{{-4, 0, 4, 2}, {0, 0, 3, 2}, {-4, 1, 7, 5}, {9, 9, 0, 1}}) == Boxes{{-4, 0, 7, 6}});
    CHECK(union_of(Boxes{{0, 0, 2, 9}, {5, 3, 1, 1}, {5, 4, 2, 1}}) == Boxes{{5, 3, 1, 1}, {5, 4, 2, 1}, {0, 0, 2, 9}});
}
