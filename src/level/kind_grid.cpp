#include "level/kind_grid.hpp"

#include "base/limits.hpp"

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

// Takes the runs of one row after another, each from left to right, and stacks those that line up.
class Stacker {
public:
    explicit Stacker(bool stacks) : stacks_{stacks} {}

    void add_row(std::span<const CellRect> runs) {
        above_.swap(current_);
        current_.clear();
        auto next = above_.begin();
        for (const CellRect& run : runs) {
            while (next != above_.end() && boxes[*next].x < run.x) ++next;
            CellRect* const box = stacks_ && next != above_.end() ? &boxes[*next] : nullptr;
            const bool lines_up = box && box->x == run.x && box->width == run.width && box->bottom() == run.y;
            current_.push_back(lines_up ? *next : boxes.size());
            if (lines_up) ++box->height;
            else boxes.push_back(run);
        }
        limits::require(std::ssize(boxes), limits::collision_pieces, "the number of collision pieces");
    }

    std::vector<CellRect> boxes;

private:
    bool stacks_;
    std::vector<std::size_t> above_, current_;  // The boxes that reach the last row and this one, left to right.
};

// Appends the runs of `bit` in one row of a block, and joins the first to the run before if they touch.
void add_runs(const Chunk<KindGrid::Bits>& block, int y, KindGrid::Bits bit, std::vector<CellRect>& runs) {
    const std::span<const KindGrid::Bits> row = block.row(y);
    for (std::size_t x = 0; (x = find_bit(row, x, bit, true)) < row.size();) {
        const std::size_t end = find_bit(row, x, bit, false);
        const CellRect run{block.area.x + static_cast<int>(x), y, static_cast<int>(end - x), 1};
        if (!runs.empty() && runs.back().right() == run.x) runs.back().width += run.width;
        else runs.push_back(run);
        x = end;
    }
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

template <class Change>
void KindGrid::change_all(const CellRect& cells, Change change) {
    const CellRect inside = cells.intersected(area_);
    limits::require(inside.count(), limits::cells, "the number of cells with collision");
    for (int y = inside.y; y < inside.bottom(); ++y) {
        for (int x = inside.x; x < inside.right();) {
            const std::span<Bits> part = run({x, y}, inside.right() - x);
            for (Bits& cell : part) change(cell);
            x += static_cast<int>(part.size());
        }
    }
}

void KindGrid::add(const CellRect& cells, Bits bits) {
    change_all(cells, [bits](Bits& cell) { cell |= bits; });
}

void KindGrid::remove(const CellRect& cells, Bits bits) {
    change_all(cells, [bits](Bits& cell) { cell &= static_cast<Bits>(~bits); });
}

std::vector<CellRect> KindGrid::merge(Role kind) const {
    const Bits bit = Roles{kind}.collision_bits();
    Stacker stacker{kind != Role::platform};
    std::vector<CellRect> runs;
    for (auto first = blocks_.begin(); first != blocks_.end();) {
        const auto end = std::find_if(first, blocks_.end(),
                                      [&](const auto& block) { return block.first.first != first->first.first; });
        for (int y = first->second.area.y; y < first->second.area.bottom(); ++y) {
            runs.clear();
            for (auto block = first; block != end; ++block) add_runs(block->second, y, bit, runs);
            stacker.add_row(runs);
        }
        first = end;
    }
    return std::move(stacker.boxes);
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
