#pragma once

#include "map/plane.hpp"

#include <vector>

namespace tilec {

template <class Value>
struct Chunk {
    CellRect area;
    std::vector<Value> cells;  // Top row first.

    std::size_t index(Cell cell) const {
        return static_cast<std::size_t>(cell.y - area.y) * static_cast<std::size_t>(area.width) +
               static_cast<std::size_t>(cell.x - area.x);
    }
    std::span<const Value> row(int y) const {
        return std::span{cells}.subspan(index({area.x, y}), static_cast<std::size_t>(area.width));
    }
    // Calls `visit(cell, value)` for each cell that is not zero.
    template <class Visit>
    void for_each(Visit&& visit) const {
        const Value* value = cells.data();
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x, ++value)
                if (*value != Value{}) visit(Cell{x, y}, *value);
    }
    // Overwrites the cells that the two have in common.
    void paste(const Chunk& other) {
        const CellRect common = area.intersected(other.area);
        for (int y = common.y; !common.empty() && y < common.bottom(); ++y)
            std::copy_n(&other.cells[other.index({common.x, y})], common.width, &cells[index({common.x, y})]);
    }
};

// Cells in rectangles that do not overlap, so that memory follows what is painted. A finite map's layer is one chunk.
template <class Value>
struct Grid {
    std::vector<Chunk<Value>> chunks;

    CellRect bounds() const {
        CellRect all;
        for (const Chunk<Value>& chunk : chunks) all = all.united(chunk.area);
        return all;
    }

    // Searches the chunks, so use for_each or copy for more than a few cells.
    Value at(Cell cell) const {
        for (const Chunk<Value>& chunk : chunks)
            if (chunk.area.contains(cell)) return chunk.cells[chunk.index(cell)];
        return Value{};
    }

    // The cells of `area`, as one chunk.
    Chunk<Value> copy(const CellRect& area) const {
        Chunk<Value> out{area, std::vector<Value>(static_cast<std::size_t>(area.count()))};
        for (const Chunk<Value>& chunk : chunks) out.paste(chunk);
        return out;
    }

    // Calls `visit(cell, value)` for each cell that is not zero.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (const Chunk<Value>& chunk : chunks) chunk.for_each(visit);
    }
};

}  // namespace tilec
