#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace tilec {

// Numbers the sets of blocks that bodies have broken, so that a Body stays small however many blocks there are.
class BrokenBlocks {
public:
    using Set = std::uint32_t;  // 0 is the empty set.

    bool holds(Set set, std::uint32_t block) const {
        return set != 0 && std::ranges::binary_search(*sets_[set - 1], block);
    }

    Set with(Set set, std::uint32_t block) {
        if (holds(set, block)) return set;
        std::vector<std::uint32_t> blocks = set == 0 ? std::vector<std::uint32_t>{} : *sets_[set - 1];
        blocks.insert(std::ranges::upper_bound(blocks, block), block);
        const auto [entry, is_new] = numbers_.try_emplace(std::move(blocks), static_cast<Set>(sets_.size() + 1));
        if (is_new) sets_.push_back(&entry->first);
        return entry->second;
    }

private:
    std::map<std::vector<std::uint32_t>, Set> numbers_;
    std::vector<const std::vector<std::uint32_t>*> sets_;
};

}  // namespace tilec
