#include "level/kind_grid.hpp"

#include "base/limits.hpp"

#include <tuple>

namespace tilec {
namespace {

constexpr int block_side = 16;

// The first cell at or after `x` where `bit` is `wanted`.
std::size_t find_bit(std::span<const KindGrid::Bits> row, std::size_t x, KindGrid::Bits bit, bool wanted) {
    constexpr std::size_t stride = 32;
    // Whole strides are tested without a branch for each cell, which lets the compiler use vectors.
    for (; x + stride <= row.size(); x += stride) {
        KindGrid::Bits any = 0, all = bit;
        for (std::size_t i = 0; i < stride; ++i) {
            any |= row[x + i];
            all &= row[x + i];
        }
        if (wanted ? (any & bit) != 0 : all == 0) break;
    }
    while (x < row.size() && ((row[x] & bit) != 0) != wanted) ++x;
    return x;
}

// `runs` are one row high, and sorted by row and column.
std::vector<CellRect> stack(const std::vector<CellRect>& runs) {
    std::vector<CellRect> boxes;
    std::vector<std::size_t> above, current;  // The boxes that reach the last row and this one, left to right.
    std::size_t next = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const CellRect& run = runs[i];
        if (i > 0 && runs[i - 1].y != run.y) {
            above.swap(current);
            current.clear();
            next = 0;
        }
        while (next < above.size() && boxes[above[next]].x < run.x) ++next;
        CellRect* const box = next < above.size() ? &boxes[above[next]] : nullptr;
        if (box && box->x == run.x && box->width == run.width && box->bottom() == run.y) {
            ++box->height;
            current.push_back(above[next]);
        } else {
            current.push_back(boxes.size());
            boxes.push_back(run);
        }
    }
    return boxes;
}

}  // namespace

std::span<KindGrid::Bits> KindGrid::run(Cell first, int count) {
    const Cell corner =
        sparse_ ? Cell{floor_div(first.x, block_side) * block_side, floor_div(first.y, block_side) * block_side}
                : Cell{};
    Chunk<Bits>& block = blocks_[{corner.y, corner.x}];
    if (block.cells.empty()) {
        block.area = sparse_ ? area_.intersected({corner.x, corner.y, block_side, block_side}) : area_;
        limits::require(cells_ += block.area.count(), limits::cells, "the number of cells with collision");
        block.cells.resize(static_cast<std::size_t>(block.area.count()));
    }
    return std::span{block.cells}.subspan(block.index(first),
                                          static_cast<std::size_t>(std::min(count, block.area.right() - first.x)));
}

void KindGrid::add(const CellRect& cells, Bits bits) {
    const CellRect inside = cells.intersected(area_);
    limits::require(inside.count(), limits::cells, "the number of cells with collision");
    for (int y = inside.y; y < inside.bottom(); ++y) {
        for (int x = inside.x; x < inside.right();) {
            const std::span<Bits> part = run({x, y}, inside.right() - x);
            for (Bits& cell : part) cell |= bits;
            x += static_cast<int>(part.size());
        }
    }
}

std::vector<CellRect> KindGrid::merge(Role kind) const {
    const Bits bit = Roles{kind}.collision_bits();
    std::vector<CellRect> pieces;
    for (const auto& [corner, block] : blocks_) {
        for (int y = block.area.y; y < block.area.bottom(); ++y) {
            const std::span<const Bits> row = block.row(y);
            for (std::size_t x = 0; (x = find_bit(row, x, bit, true)) < row.size();) {
                const std::size_t end = find_bit(row, x, bit, false);
                pieces.push_back({block.area.x + static_cast<int>(x), y, static_cast<int>(end - x), 1});
                x = end;
            }
        }
        limits::require(std::ssize(pieces), limits::collision_pieces, "the number of collision pieces");
    }
    if (sparse_) std::ranges::sort(pieces, {}, [](const CellRect& piece) { return std::pair{piece.y, piece.x}; });
    std::size_t joined = 0;
    for (const CellRect& piece : pieces) {
        CellRect* const last = joined > 0 ? &pieces[joined - 1] : nullptr;
        if (last && last->y == piece.y && last->right() == piece.x) last->width += piece.width;
        else pieces[joined++] = piece;
    }
    pieces.resize(joined);
    return kind == Role::platform ? pieces : stack(pieces);
}

Grid<Coverage> KindGrid::coverage() const {
    // Written as arithmetic so that it is vectorised: one bit gives its kind, and more give `mixed`.
    const auto of_bits = [](Bits bits) {
        const bool is_mixed = (bits & static_cast<Bits>(bits - 1)) != 0 || bits >= partly;
        return is_mixed ? Coverage::mixed : static_cast<Coverage>(bits == 4 ? 3 : bits == 8 ? 4 : bits);
    };
    Grid<Coverage> grid;
    for (const auto& [corner, block] : blocks_) {
        Chunk<Coverage>& chunk =
            grid.chunks.emplace_back(Chunk<Coverage>{block.area, std::vector<Coverage>(block.cells.size())});
        std::ranges::transform(block.cells, chunk.cells.begin(), of_bits);
    }
    return grid;
}

}  // namespace tilec
