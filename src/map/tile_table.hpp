#pragma once

#include "map/layer.hpp"

#include <map>

namespace tilec {

// A value for each tile number: an array for the low numbers that real maps use, a tree for stray high ones.
template <class Value>
class TileTable {
public:
    Value& operator[](std::uint32_t number) {
        if (number < low_.size()) [[likely]]
            return low_[number];
        if (number >= low_limit) return high_[number];
        low_.resize(std::clamp<std::size_t>(2 * std::size_t{number}, 256, low_limit));
        return low_[number];
    }

    // The numbers whose value is not zero, rising.
    std::vector<std::uint32_t> numbers() const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t number = 0; number < low_.size(); ++number)
            if (low_[number] != Value{}) found.push_back(number);
        for (const auto& entry : high_)
            if (entry.second != Value{}) found.push_back(entry.first);
        return found;
    }

private:
    static constexpr std::uint32_t low_limit = 1 << 17;
    std::vector<Value> low_;
    std::map<std::uint32_t, Value> high_;
};

// The numbers of the tiles in a layer's cells, rising, without the empty one.
std::vector<std::uint32_t> tiles_in(const Grid<Gid>& grid);

}  // namespace tilec
