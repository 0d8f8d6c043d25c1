#include "map/placement.hpp"

#include "support/map_folder.hpp"

#include <catch2/catch.hpp>

using namespace tilec;
using namespace tilec::test;

namespace {

// Tiles of 8 by 4 pixels, on a map whose cells are 16 by 16.
std::string tileset(const std::string& fields = "", const std::string& parts = "") {
    return R"(<tileset firstgid="1" tilewidth="8" tileheight="4" )" + fields +
           R"(><image source="a.png" width="8" height="4"/>)" + parts + "</tileset>";
}

Rect tile_bounds(const Map& map) {
    const Transform place = place_on_anchor(map, Gid{1});
    return bounds_of(std::vector{place({0, 0}), place({8, 4})});
}

Rect object_bounds(const std::string& object, const std::string& tilesets = "", std::string_view fields = "") {
    const Map map = read_tmx(tilesets + "<objectgroup>" + object + "</objectgroup>", fields);
    return bounds_of(map, map.layers[0].objects[0]);
}

}  // namespace

TEST_CASE("each of the eight flips puts the image's first pixel in its own corner", "[placement]") {
    const Map map = read_tmx(tileset());
    const std::vector<Point> corners{{0, -4}, {0, -8}, {0, 0}, {0, 0}, {8, -4}, {4, -8}, {8, 0}, {4, 0}};
    for (std::uint32_t flags = 0; flags < 8; ++flags)
        CHECK(place_on_anchor(map, Gid{flags << 29 | 1})({0, 0}) == corners[flags]);
}

TEST_CASE("the drawing offset is scaled with the image, but never flipped", "[placement]") {
    const std::string offset = R"(<tileoffset x="1" y="2"/>)";
    CHECK(place_on_anchor(read_tmx(tileset("", offset)), Gid{0x80000001})({8, 4}) == Point{1, 2});
    CHECK(object_bounds(R"(<object gid="1" width="16" height="12"/>)", tileset("", offset)) == Rect{2, -6, 16, 12});
}

TEST_CASE("a tile that is drawn at the grid's size is stretched or fitted", "[placement]") {
    CHECK(tile_bounds(read_tmx(tileset(R"(tilerendersize="grid")"))) == Rect{0, -16, 16, 16});
    CHECK(tile_bounds(read_tmx(tileset(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")"))) ==
          Rect{0, -12, 16, 8});
}

TEST_CASE("each alignment names a point of a tile object's box", "[placement]") {
    for (int i = 0; i < 9; ++i) {
        const std::string fields = "objectalignment=\"" + std::string{name_of(static_cast<Alignment>(i))} + '"';
        const int column = i % 3, row = i / 3;
        CHECK(object_bounds(R"(<object gid="1"/>)", tileset(fields)) == Rect{-4.0 * column, -2.0 * row, 8, 4});
    }
}

TEST_CASE("a turned circle keeps its size, and a capsule fills its box", "[placement]") {
    CHECK(object_bounds(R"(<object width="10" height="10" rotation="37"><ellipse/></object>)").width == Approx(10));
    CHECK(object_bounds(R"(<object x="1" y="2" width="4" height="10"><capsule/></object>)") == Rect{1, 2, 4, 10});
}

TEST_CASE("on an isometric map a rectangle is projected whole, and text stays upright", "[placement]") {
    const char* const attributes = R"(orientation="isometric")";
    CHECK(object_bounds(R"(<object width="32" height="16"/>)", "", attributes) == Rect{8, 0, 24, 24});
    CHECK(object_bounds(R"(<object width="32" height="16"><text>a</text></object>)", "", attributes) ==
          Rect{16, 0, 32, 16});
}

TEST_CASE("collision shapes on an isometric grid lie at the foot of the image", "[placement]") {
    const Map map = read_tmx(tileset("", R"(<grid orientation="isometric" width="8" height="2"/>
        <tile id="0"><objectgroup><object width="2" height="2"/></objectgroup></tile>)"));
    const Tileset& set = *map.tilesets[0].tileset;
    CHECK(outline_in_tile(set, 0, set.tiles[0].shapes.value().objects[0]) ==
          std::vector<Point>{{4, 2}, {8, 3}, {4, 4}, {0, 3}});
}
