#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tilec {

// In units of 1/fps² pixel, so that whole-number settings lose nothing. Speeds are in these units per frame.
using Length = std::int64_t;

// Further than anything in a map, yet safe to add.
inline constexpr Length endless = Length{1} << 60;

// The exponent of the largest power of two that fits in `size`, for grids that are indexed by shifting.
constexpr int shift_for(Length size) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::max<Length>(size, 1)))) - 1;
}

// From `low` to `high`, both included.
struct Range {
    Length low = 0, high = 0;
};

// The right and bottom edges are outside the box, so boxes that only touch do not overlap.
struct Box {
    Length left = 0, top = 0, right = 0, bottom = 0;

    constexpr Length width() const { return right - left; }
    constexpr Length height() const { return bottom - top; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    // True of what lies beyond an edge of the map.
    constexpr bool is_endless() const { return width() >= endless / 2 || height() >= endless / 2; }
    constexpr bool overlaps(const Box& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
    constexpr bool contains(const Box& other) const {
        return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
    }
    constexpr Box grown(Length x, Length y) const { return {left - x, top - y, right + x, bottom + y}; }
    constexpr Box moved(Length x, Length y) const { return {left + x, top + y, right + x, bottom + y}; }
    constexpr Box united(const Box& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    constexpr Box intersected(const Box& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    friend constexpr bool operator==(const Box&, const Box&) = default;
};

}  // namespace tilec
