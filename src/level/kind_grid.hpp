#pragma once

#include "level/collision.hpp"

#include <map>

namespace tilec {

// The kinds of collision in each cell, while they are being gathered from layers and objects.
class KindGrid {
public:
    using Bits = std::uint8_t;  // Roles::collision_bits, and `partly`.
    static constexpr Bits partly = 1 << collision_roles.size();

    // Cells outside `area` are dropped. A sparse grid takes memory only for the blocks that are written to.
    KindGrid(const CellRect& area, bool sparse) : area_{area}, sparse_{sparse} {}

    // The cells from `first` rightwards, up to `count`, as far as they lie side by side. `first` is in the area.
    std::span<Bits> run(Cell first, int count);
    void add(const CellRect& cells, Bits bits);
    void remove(const CellRect& cells, Bits bits);
    const CellRect& area() const { return area_; }

    // The cells of one kind as few rectangles. Each row of a platform is a surface, so those are not stacked.
    std::vector<CellRect> merge(Role kind) const;
    // Calls `visit(cell, bits)` for each cell that has any.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (const auto& block : blocks_) block.second.for_each(visit);
    }
    Grid<Coverage> coverage() const;

private:
    template <class Change>
    void change_all(const CellRect& cells, Change change);

    CellRect area_;
    bool sparse_;
    std::map<std::pair<int, int>, Chunk<Bits>> blocks_;  // By row, then column.
    std::int64_t cells_ = 0;
};

}  // namespace tilec
