#include "map/geometry.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

namespace {

constexpr Geometry orthogonal{Orientation::orthogonal, 4, 3, 32, 16};
constexpr Geometry isometric{Orientation::isometric, 4, 3, 32, 16};
constexpr Geometry oblique{.orientation = Orientation::oblique,
                           .width = 4,
                           .height = 3,
                           .tile_width = 32,
                           .tile_height = 16,
                           .skew_x = 8,
                           .skew_y = -4};

constexpr Geometry staggered(bool along_x, bool even) {
    return {Orientation::staggered, 4, 3, 32, 16, 0, along_x, even};
}

constexpr Geometry hexagonal(bool along_x, bool even) {
    return {Orientation::hexagonal, 4, 3, 32, 32, 16, along_x, even};
}

Rect size_of(const Geometry& geometry) {
    return geometry.bounds({0, 0, geometry.width, geometry.height});
}

}  // namespace

TEST_CASE("a tile's image stands on its cell's anchor", "[geometry]") {
    CHECK(orthogonal.anchor({2, 1}) == Point{64, 32});
    CHECK(isometric.anchor({2, 1}) == Point{48, 40});
    CHECK(oblique.anchor({2, 1}) == Point{80, 24});
    CHECK(staggered(false, false).anchor({2, 1}) == Point{80, 24});
    CHECK(staggered(false, true).anchor({2, 1}) == Point{64, 24});
    CHECK(staggered(true, true).anchor({2, 1}) == Point{32, 40});
    CHECK(hexagonal(false, false).anchor({2, 1}) == Point{80, 56});
    CHECK(hexagonal(true, false).anchor({1, 1}) == Point{24, 80});
}

TEST_CASE("a map has the size in pixels that Tiled gives it", "[geometry]") {
    CHECK(size_of(orthogonal) == Rect{0, 0, 128, 48});
    CHECK(size_of(isometric) == Rect{0, 0, 112, 56});
    CHECK(size_of(oblique) == Rect{0, -16, 152, 64});
    for (const bool even : {false, true}) {
        CHECK(size_of(staggered(false, even)) == Rect{0, 0, 144, 32});
        CHECK(size_of(hexagonal(false, even)) == Rect{0, 0, 144, 80});
        CHECK(size_of(hexagonal(true, even)) == Rect{0, 0, 104, 112});
    }
}

TEST_CASE("an odd tile size loses a pixel on a staggered map", "[geometry]") {
    CHECK(Geometry{Orientation::staggered, 4, 3, 33, 17}.anchor({3, 3}) == staggered(false, false).anchor({3, 3}));
}

TEST_CASE("every pixel inside a cell's outline picks that cell, on either side of zero", "[geometry]") {
    std::vector<Geometry> all{orthogonal, isometric, oblique};
    for (const bool along_x : {false, true})
        for (const bool even : {false, true})
            all.insert(all.end(), {staggered(along_x, even), hexagonal(along_x, even)});
    for (const Geometry& geometry : all) {
        int wrong = 0;
        for (int y = -3; y <= 3; ++y) {
            for (int x = -3; x <= 3; ++x) {
                const Point centre = geometry.centre({x, y});
                for (const Point corner : geometry.outline({x, y})) {
                    const Point inside = centre + Point{0.85 * (corner.x - centre.x), 0.85 * (corner.y - centre.y)};
                    wrong += geometry.cell_at(inside) == Cell{x, y} ? 0 : 1;
                }
            }
        }
        CAPTURE(name_of(geometry.orientation), geometry.stagger_x, geometry.stagger_even);
        CHECK(wrong == 0);
    }
}

TEST_CASE("a cell has four corners, or six on a hexagonal map", "[geometry]") {
    CHECK(isometric.outline({0, 0}) == std::vector<Point>{{48, 0}, {64, 8}, {48, 16}, {32, 8}});
    CHECK(staggered(false, false).outline({0, 0}) == std::vector<Point>{{0, 8}, {16, 0}, {32, 8}, {16, 16}});
    CHECK(hexagonal(false, false).outline({0, 0}) ==
          std::vector<Point>{{0, 8}, {16, 0}, {32, 8}, {32, 24}, {16, 32}, {0, 24}});
}

TEST_CASE("object coordinates are projected on isometric and oblique maps only", "[geometry]") {
    CHECK(isometric.project({32, 16}) == Point{64, 24});
    CHECK(oblique.project({32, 16}) == Point{40, 12});
    CHECK(hexagonal(true, true).project({32, 16}) == Point{32, 16});
}
