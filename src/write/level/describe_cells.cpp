#include "base/limits.hpp"
#include "write/level/describe.hpp"

#include <tuple>

namespace tilec {
namespace {

std::uint32_t bits_of(Gid gid) {
    return gid.bits();
}

std::uint32_t bits_of(Coverage coverage) {
    return static_cast<std::uint32_t>(coverage);
}

CellRect moved(const CellRect& area, int x, int y) {
    return {area.x + x, area.y + y, area.width, area.height};
}

// The cells of `chunks` within `area`. Each block knows its own chunks, so that reading all of them takes linear time.
template <class CellValue>
Value grid_over(Document& document, const CellRect& area, std::span<const Chunk<CellValue>> chunks) {
    const CellRect extent{0, 0, area.width, area.height};
    limits::require(std::max(area.width, area.height), tlvl::format::max_side, "the side of a layer");
    std::unordered_multimap<std::size_t, const Chunk<CellValue>*> in_block;
    for (const Chunk<CellValue>& chunk : chunks)
        for_each_block(extent, moved(chunk.area, -area.x, -area.y),
                       [&](std::size_t index, const CellRect&) { in_block.emplace(index, &chunk); });

    auto read = [area, extent, in_block = std::move(in_block)](const CellRect& part, std::uint32_t* out) {
        const Chunk<std::uint32_t> target{moved(part, area.x, area.y), {}};
        for_each_block(extent, part, [&](std::size_t index, const CellRect& block) {
            for (auto [entry, end] = in_block.equal_range(index); entry != end; ++entry) {
                const Chunk<CellValue>& chunk = *entry->second;
                const CellRect common = moved(block.intersected(part), area.x, area.y).intersected(chunk.area);
                for (int y = common.y; !common.empty() && y < common.bottom(); ++y) {
                    const CellValue* const from = &chunk.cells[chunk.index({common.x, y})];
                    std::transform(from, from + common.width, out + target.index({common.x, y}),
                                   [](CellValue cell) { return bits_of(cell); });
                }
            }
        });
    };
    return document.grid(area.width, area.height, std::move(read));
}

// The parts of `area` above, beside and below `hole`; some may be empty.
std::array<CellRect, 4> around(const CellRect& hole, const CellRect& area) {
    const CellRect common = area.intersected(hole);
    if (common.empty()) return {area};
    return {CellRect{area.x, area.y, area.width, common.y - area.y},
            {area.x, common.y, common.x - area.x, common.height},
            {common.right(), common.y, area.right() - common.right(), common.height},
            {area.x, common.bottom(), area.width, area.bottom() - common.bottom()}};
}

template <class CellValue>
bool is_painted(const Chunk<CellValue>& chunk, const CellRect& part) {
    for (int y = part.y; !part.empty() && y < part.bottom(); ++y)
        if (std::ranges::any_of(chunk.row(y).subspan(part.x - chunk.area.x, part.width),
                                [](CellValue cell) { return cell != CellValue{}; }))
            return true;
    return false;
}

// Rows cost time and space for every empty cell between an infinite map's chunks.
bool is_too_sparse_for_rows(const Map& map, const CellRect& area) {
    constexpr std::int64_t always_affordable = 16 << 20, emptiness = 16;
    std::int64_t layers = 0, stored = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        layers += layer.kind == LayerKind::tiles ? 1 : 0;
        for (const Chunk<Gid>& chunk : layer.tiles.chunks) stored += chunk.area.count();
    });
    const std::int64_t in_rows = (layers + 1) * area.count();  // With the collision grid.
    return layers * area.count() > limits::cells || (in_rows > always_affordable && in_rows > emptiness * stored);
}

}  // namespace

CellLayout::CellLayout(const Spelling& spelling, const Map& map, const Level& level)
    : spelling_{spelling}, rows_{is_too_sparse_for_rows(map, level.area) ? CellRect{} : level.area} {}

template <class CellValue>
void CellLayout::add_cells(Record& record, const Grid<CellValue>& grid) const {
    Document& document = spelling_.document;
    if (!rows_.empty()) record.add("rows", grid_over(document, rows_, std::span{grid.chunks}));

    using Piece = std::pair<CellRect, const Chunk<CellValue>*>;
    std::vector<Piece> pieces;
    for (const Chunk<CellValue>& chunk : grid.chunks)
        for (const CellRect& part : around(rows_, chunk.area))
            if (is_painted(chunk, part)) pieces.emplace_back(part, &chunk);
    if (pieces.empty() && !rows_.empty()) return;
    std::ranges::sort(pieces, {}, [](const Piece& piece) { return std::tie(piece.first.y, piece.first.x); });
    const auto describe = [&](const Piece& piece) {
        Record chunk{document};
        chunk.add("origin", spelling_.pair(piece.first.x, piece.first.y));
        chunk.add("rows", grid_over(document, piece.first, std::span{piece.second, 1}));
        return chunk.finish();
    };
    record.add("chunks", document.list_of(pieces, describe));
}

template void CellLayout::add_cells(Record&, const Grid<Gid>&) const;
template void CellLayout::add_cells(Record&, const Grid<Coverage>&) const;

}  // namespace tilec
