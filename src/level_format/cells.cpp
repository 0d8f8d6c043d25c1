#include "base/limits.hpp"
#include "level_format/records.hpp"
#include "read/tiled/tile_data.hpp"

#include <tuple>

// Layers and collision have `rows` for the level's area, and `chunks` for the cells that are not in those.
namespace tilec {
namespace {

constexpr std::string_view chunks_key = "chunks", origin_key = "origin";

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

}  // namespace

// Rows cost time and space for every empty cell between an infinite map's chunks.
CellRect area_of_rows(const Map& map, const CellRect& area) {
    constexpr std::int64_t always_affordable = 16 << 20, emptiness = 16;
    std::int64_t layers = 0, stored = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        layers += layer.kind == LayerKind::tiles ? 1 : 0;
        for (const Chunk<Gid>& chunk : layer.tiles.chunks) stored += chunk.area.count();
    });
    const std::int64_t in_rows = (layers + 1) * area.count();  // With the collision grid.
    const bool is_sparse =
        layers * area.count() > limits::cells || (in_rows > always_affordable && in_rows > emptiness * stored);
    return is_sparse ? CellRect{} : area;
}

template <class CellValue>
void RecordWriter::cells(const Grid<CellValue>& grid) {
    if (!file.rows.empty()) record_.add(rows_key, grid_over(file.document, file.rows, std::span{grid.chunks}));

    using Piece = std::pair<CellRect, const Chunk<CellValue>*>;
    std::vector<Piece> pieces;
    for (const Chunk<CellValue>& chunk : grid.chunks)
        for (const CellRect& part : around(file.rows, chunk.area))
            if (is_painted(chunk, part)) pieces.emplace_back(part, &chunk);
    if (pieces.empty() && !file.rows.empty()) return;
    std::ranges::sort(pieces, {}, [](const Piece& piece) { return std::tie(piece.first.y, piece.first.x); });
    list(chunks_key, pieces, [&](RecordWriter& chunk, const Piece& piece) {
        chunk.field(origin_key, std::tie(piece.first.x, piece.first.y));
        chunk.record_.add(rows_key, grid_over(file.document, piece.first, std::span{piece.second, 1}));
    });
}

Chunk<Gid> RecordReader::chunk(Cell origin) {
    const Value rows = find(rows_key);
    const CellRect extent = extent_of(rows);
    if (extent.empty()) throw invalid(rows_key);
    Chunk<Gid> result{moved(extent, origin.x, origin.y), std::vector<Gid>(static_cast<std::size_t>(extent.count()))};
    std::vector<std::uint32_t> bits;
    for_each_block(extent, extent, [&](std::size_t, const CellRect& block) {
        file.document.read(rows, block, bits);
        auto from = bits.begin();
        for (int y = block.y; y < block.bottom(); ++y, from += block.width)
            std::transform(from, from + block.width, &result.cells[result.index({origin.x + block.x, origin.y + y})],
                           [](std::uint32_t cell) { return Gid{cell}; });
    });
    return result;
}

void RecordReader::cells(Grid<Gid>& grid) {
    if (find(rows_key).exists() && grid.chunks.emplace_back(chunk({file.area.x, file.area.y})).area != file.area)
        throw invalid(rows_key);
    list(chunks_key, grid.chunks, [](RecordReader& inner, Chunk<Gid>& piece) {
        Cell origin;
        inner.field(origin_key, std::tie(origin.x, origin.y), {-4 * limits::cell_index, 4 * limits::cell_index});
        piece = inner.chunk(origin);
    });
    separate_chunks(grid);
}

void RecordReader::cells(Grid<Coverage>& grid) {
    Grid<Gid> numbers;
    cells(numbers);
    for (const Chunk<Gid>& piece : numbers.chunks) {
        std::vector<Coverage> kinds(piece.cells.size());
        std::ranges::transform(piece.cells, kinds.begin(), [&](Gid cell) {
            if (cell.bits() > bits_of(Coverage::mixed)) throw invalid(rows_key);
            return static_cast<Coverage>(cell.bits());
        });
        grid.chunks.push_back({piece.area, std::move(kinds)});
    }
}

template void RecordWriter::cells(const Grid<Gid>&);
template void RecordWriter::cells(const Grid<Coverage>&);

}  // namespace tilec
