#include "map/tile_table.hpp"

namespace tilec {

std::vector<std::uint32_t> tiles_in(const Grid<Gid>& grid) {
    constexpr std::size_t block = 16;
    TileTable<std::uint16_t> seen;
    for (const Chunk<Gid>& chunk : grid.chunks) {
        std::span<const Gid> rest{chunk.cells};
        for (; rest.size() >= block; rest = rest.subspan(block)) {
            // Most blocks hold one tile, and this test of that is vectorised.
            std::uint32_t differences = 0;
            for (std::size_t i = 0; i < block; ++i) differences |= rest[i].bits() ^ rest[0].bits();
            for (const Gid gid : rest.first(differences == 0 ? 1 : block)) seen[gid.number()] = 1;
        }
        for (const Gid gid : rest) seen[gid.number()] = 1;
    }
    seen[0] = 0;
    return seen.numbers();
}

}  // namespace tilec
