#include "picture/cell_order.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

namespace {

// The cells are, in chunks of different shapes:  1 2 3
//                                                4 5 6
std::string order_of(const Map& map) {
    const Grid<Gid> grid{{{{2, 0, 1, 2}, {Gid{3}, Gid{6}}}, {{0, 0, 2, 2}, {Gid{1}, Gid{2}, Gid{4}, Gid{5}}}}};
    std::string order;
    for (const CellLine& line : lines_in_drawing_order(map, grid)) {
        for (int i = 0; i < line.count; ++i) {
            CHECK(line.gid(i) == grid.at(line.cell(i)));
            order += std::to_string(line.gid(i).number());
        }
    }
    return order;
}

}  // namespace

TEST_CASE("cells are drawn in Tiled's order across chunks", "[picture]") {
    CHECK(order_of({.render_order = RenderOrder::right_down}) == "123456");
    CHECK(order_of({.render_order = RenderOrder::right_up}) == "456123");
    CHECK(order_of({.render_order = RenderOrder::left_down}) == "321654");
    CHECK(order_of({.render_order = RenderOrder::left_up}) == "654321");
    CHECK(order_of({.geometry = {Orientation::isometric}, .render_order = RenderOrder::left_up}) == "142536");
    CHECK(order_of({.geometry = {.orientation = Orientation::hexagonal, .stagger_x = true}}) == "132465");
    CHECK(order_of({.geometry = {.orientation = Orientation::staggered, .stagger_x = true, .stagger_even = true}}) ==
          "213546");
}
