#pragma once

#include "physics/body.hpp"

#include <tuple>
#include <vector>

namespace tilec {

template <class... Parts>
constexpr std::uint64_t hash_of(Parts... parts) {
    std::uint64_t hash = 0x2545f4914f6cdd1d;
    ((hash = (hash ^ static_cast<std::uint64_t>(parts)) * 0x9e3779b97f4a7c15, hash ^= hash >> 29), ...);
    return hash;
}

inline std::uint64_t hash_of(const Body& body) {
    static_assert(std::has_unique_object_representations_v<Body>);
    const auto words = std::bit_cast<std::array<std::uint64_t, sizeof(Body) / 8>>(body);
    return std::apply([](auto... each) { return hash_of(each...); }, words);
}

// A set of numbers that stand for things kept elsewhere, in eight bytes each: a search makes millions.
class IndexSet {
public:
    // Returns the index for which `is_same` holds, after adding `index` if there is none.
    template <class IsSame>
    std::uint32_t insert(std::uint64_t hash, std::uint32_t index, IsSame&& is_same) {
        if (2 * size_ >= slots_.size()) grow();
        const auto tag = static_cast<std::uint32_t>(hash >> 32);
        for (std::size_t at = tag;; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.index == vacant) {
                slot = {tag, index};
                ++size_;
                return index;
            }
            if (slot.tag == tag && is_same(slot.index)) return slot.index;
        }
    }

    template <class IsSame>
    std::optional<std::uint32_t> find(std::uint64_t hash, IsSame&& is_same) const {
        const auto tag = static_cast<std::uint32_t>(hash >> 32);
        for (std::size_t at = tag; !slots_.empty(); ++at) {
            const Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.index == vacant) break;
            if (slot.tag == tag && is_same(slot.index)) return slot.index;
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct Slot {
        std::uint32_t tag = 0, index = vacant;
    };

    void grow() {
        std::vector<Slot> old(std::max<std::size_t>(2 * slots_.size(), 1024));
        old.swap(slots_);
        for (const Slot slot : old) {
            std::size_t at = slot.tag;
            while (slot.index != vacant && slots_[at & (slots_.size() - 1)].index != vacant) ++at;
            if (slot.index != vacant) slots_[at & (slots_.size() - 1)] = slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace tilec
