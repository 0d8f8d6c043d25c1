#pragma once

#include "write/export.hpp"
#include "write/tiled/printer.hpp"

#include <deque>
#include <unordered_map>

namespace tilec {

// The cells of a map's tile layers, as text. They are most of a map, so they are encoded first, side by side.
class EncodedCells {
public:
    struct Part {
        const Chunk<Gid>* chunk;
        std::string text;
    };

    struct OfLayer {
        CellFormat format;
        std::vector<Part> parts;  // Exactly one on a finite map.
    };

    // JSON has no encoding of one element a cell, so such layers become CSV there.
    EncodedCells(const Map& map, const ExportOptions& options, bool for_json);

    const OfLayer& of(const Layer& layer) const { return layers_.at(&layer); }
    std::size_t size() const { return size_; }

private:
    std::unordered_map<const Layer*, OfLayer> layers_;
    std::deque<Chunk<Gid>> joined_;
    std::size_t size_ = 0;
};

}  // namespace tilec
