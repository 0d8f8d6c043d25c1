#include "diff/cell_diff.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace tilec;

namespace {

constexpr CellRect area{-5, -4, 12, 9};

// The same cells, cut into two chunks at a random column.
Grid<Gid> in_two_chunks(const Chunk<Gid>& whole, std::mt19937& random) {
    const Grid<Gid> grid{{whole}};
    const int left = 1 + static_cast<int>(random() % (area.width - 1));
    return {{grid.copy({area.x + left, area.y, area.width - left, area.height}),
             grid.copy({area.x, area.y, left, area.height})}};
}

// Makes the cells that touch `cell` and differ equal, and counts them.
void flood(Cell cell, Chunk<Gid>& before, const Chunk<Gid>& after, CellChange& region) {
    if (!area.contains(cell)) return;
    Gid& was = before.cells[before.index(cell)];
    const Gid is = after.cells[after.index(cell)];
    if (was == is) return;
    ++(was.empty() ? region.painted : is.empty() ? region.erased : region.replaced);
    region.bounds = region.bounds.united({cell.x, cell.y, 1, 1});
    was = is;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) flood({cell.x + x, cell.y + y}, before, after, region);
}

}  // namespace

TEST_CASE("changed regions are those that a flood fill finds, however the grids are cut", "[diff]") {
    const Map map;
    const TileNames names{{{&map, &map}}};
    std::mt19937 random{11};
    for (int trial = 0; trial < 300; ++trial) {
        Chunk<Gid> before = Grid<Gid>{}.copy(area);
        for (Gid& gid : before.cells) gid = Gid(random() % 3);
        Chunk<Gid> after = before;
        for (Gid& gid : after.cells)
            if (random() % (2 + trial % 5) == 0) gid = Gid(random() % 3);
        const std::vector<CellRegion> found =
            changed_regions(in_two_chunks(before, random), in_two_chunks(after, random), names);

        std::size_t count = 0;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                CellChange expected;
                flood({x, y}, before, after, expected);
                if (expected.bounds.empty()) continue;
                REQUIRE(count < found.size());
                REQUIRE(static_cast<const CellChange&>(found[count++]) == expected);
            }
        }
        REQUIRE(count == found.size());
    }
}
