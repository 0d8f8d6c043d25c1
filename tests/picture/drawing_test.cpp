#include "picture/font.hpp"
#include "picture/sprite.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace tilec;

namespace {

using Rows = std::vector<std::string>;

// Each character is an opaque pixel with that much red; a dot is clear.
Bitmap from_rows(const Rows& rows) {
    Bitmap bitmap{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    for (int y = 0; y < bitmap.height; ++y)
        for (int x = 0; x < bitmap.width; ++x)
            if (rows[y][x] != '.') bitmap.at(x, y) = {static_cast<std::uint8_t>(rows[y][x]), 0, 0, 255};
    return bitmap;
}

Rows to_rows(const Bitmap& bitmap) {
    Rows rows(bitmap.height);
    for (int y = 0; y < bitmap.height; ++y)
        for (int x = 0; x < bitmap.width; ++x)
            rows[y] += bitmap.at(x, y).alpha == 0 ? '.' : static_cast<char>(bitmap.at(x, y).red);
    return rows;
}

Rows drawn(const Transform& transform, bool repeat_x = false) {
    const Bitmap source = from_rows({"xab", "xcd"});
    Bitmap target{4, 3};
    SpriteBrush{target, target.area()}.draw({.bitmap = &source, .part = {1, 0, 2, 2}, .repeat_x = repeat_x}, transform,
                                            rgb(0xffffff), Blend::normal);
    return to_rows(target);
}

Colour blended(Colour top, Colour bottom, Blend blend, Colour tint = rgb(0xffffff)) {
    Pixel result = to_pixel(bottom);
    blend_row(std::array{to_pixel(top)}, &result, tint, blend);
    return to_colour(result);
}

}  // namespace

TEST_CASE("a sprite is moved, cut, turned, scaled and repeated", "[picture]") {
    CHECK(drawn(Transform::translation({1, 1})) == Rows{"....", ".ab.", ".cd."});
    CHECK(drawn(Transform::translation({-1, 1.5})) == Rows{"....", "....", "b..."});
    CHECK(drawn(Transform::rotation(90).then(Transform::translation({2, 0}))) == Rows{"ca..", "db..", "...."});
    CHECK(drawn(Transform::scaling(2, 1)) == Rows{"aabb", "ccdd", "...."});
    CHECK(drawn(Transform::translation({1, 0}), true) == Rows{"baba", "dcdc", "...."});
}

TEST_CASE("a sprite smaller than a pixel still shows", "[picture]") {
    CHECK(drawn(Transform::scaling(0.01, 0.01).then(Transform::translation({2, 1}))) == Rows{"....", "..d.", "...."});
}

TEST_CASE("a sprite that is flat or far away draws nothing", "[picture]") {
    const Rows blank{"....", "....", "...."};
    CHECK(drawn(Transform::scaling(2, 0).then(Transform::translation({0, 1.3}))) == blank);
    CHECK(drawn(Transform::translation({1e18, -1e18})) == blank);
}

TEST_CASE("tints and blend modes mix as the standard says", "[picture]") {
    const Colour top = rgb(0xff8033), bottom = rgb(0x3380cc);
    CHECK(blended(rgb(0xffffff), {0, 0, 0, 0}, Blend::normal, rgb(0xff0000, 64)) == rgb(0xff0000, 64));
    CHECK(blended(top, bottom, Blend::multiply) == rgb(0x334029));
    CHECK(blended(top, bottom, Blend::screen) == rgb(0xffc0d6));
    CHECK(blended(top, bottom, Blend::add) == rgb(0xffffff));
    CHECK(blended(top, bottom, Blend::difference) == rgb(0xcc0099));
    CHECK(blended(top, bottom, Blend::overlay) == rgb(0x6680ad));
    CHECK(blended(top, bottom, Blend::colour_burn) == rgb(0x330200));
    CHECK(blended(top, {0, 0, 0, 0}, Blend::multiply) == top);
}

TEST_CASE("overlapping boxes are painted once", "[picture]") {
    std::mt19937 random{7};
    const auto upto = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int trial = 0; trial < 100; ++trial) {
        Bitmap actual{20, 20}, expected{20, 20};
        std::vector<Rect> boxes;
        for (int count = upto(8); count > 0; --count) {
            const Rect box = boxes.emplace_back(Rect{upto(30) - 5.0, upto(30) - 5.0, upto(12) + 1.0, upto(12) + 1.0});
            const CellRect area = pixels_touched(box, expected.area());
            for (int y = area.y; y < area.bottom(); ++y)
                for (int x = area.x; x < area.right(); ++x) expected.at(x, y) = to_pixel(rgb(0xff0000, 100));
        }
        Stencil stencil{actual};
        stencil.add_boxes(boxes);
        stencil.paint(rgb(0xff0000, 100));
        REQUIRE(actual.pixels == expected.pixels);
    }
}

TEST_CASE("the rim goes around the union of polygons, not between them", "[picture]") {
    Bitmap bitmap{7, 6};
    Stencil stencil{bitmap};
    stencil.add_polygon(std::vector<Point>{{1, 1}, {6, 1}, {6, 5}});
    stencil.add_polygon(std::vector<Point>{{1, 1}, {6, 5}, {1, 5}});
    stencil.paint({'o'}, {'#'}, 1);
    CHECK(to_rows(bitmap) == Rows{".......", ".#####.", ".#ooo#.", ".#ooo#.", ".#####.", "......."});
}

TEST_CASE("text wraps at spaces, and within a word only if it must", "[picture]") {
    const Font font;
    CHECK(font.wrap("one two three\r\n\nfour", font.width_of("one two t")) == Rows{"one two", "three", "", "four"});
    CHECK(font.wrap("ééé", 1) == Rows{"é", "é", "é"});
}

TEST_CASE("each printable character has a shape of its own", "[picture]") {
    std::vector<std::vector<Pixel>> seen;
    std::vector<std::string> characters{"é", "ő", "ß", "ệ",           "λ",
                                        "Ω", "Ж", "я", "\xef\xb7\x90"};  // No font has the last.
    for (char character = ' '; character <= '~'; ++character) characters.emplace_back(1, character);
    for (const std::string& character : characters) {
        Bitmap bitmap{24, 28};
        Stencil stencil{bitmap};
        Font{20}.write(stencil, character, {0, 12});
        stencil.paint({});
        CHECK(std::ranges::find(seen, bitmap.pixels) == seen.end());
        seen.push_back(bitmap.pixels);
    }
}
