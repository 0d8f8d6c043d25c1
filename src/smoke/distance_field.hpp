#pragma once

#include "smoke/bound.hpp"
#include "smoke/budget.hpp"

namespace tilec {

// For each small cell that some nodes of a Bound pass through, the steps through such cells to a target.
// It steers the search, and rules out bodies in all other cells.
class DistanceField {
public:
    static constexpr std::uint32_t hopeless = ~std::uint32_t{0};

    // `targets` are positions of the body's top-left corner.
    DistanceField(const World& world, const Bound& bound, const Bound::NodeSet& nodes, KeySet keys,
                  std::span<const Box> targets, Budget& budget);

    std::uint32_t at(const Body& body) const {
        if (steps_.empty()) return hopeless;
        // A flood's outermost cells stand for all the space beyond them.
        const Length column = std::clamp<Length>((body.x >> shift_) - cells_.left, 1, cells_.width() - 2);
        const Length row = std::clamp<Length>((body.y >> shift_) - cells_.top, 1, cells_.height() - 2);
        return steps_[static_cast<std::size_t>(row * cells_.width() + column)];
    }

    std::size_t size() const { return steps_.size(); }

private:
    Box cells_of(const Box& positions) const;
    template <class Visit>
    void for_each_cell(const Box& cells, Visit&& visit);
    void spread(const World& world, std::vector<std::uint32_t> queue);

    int shift_ = 0;  // A cell's side is 2 to this power.
    Box cells_;
    std::vector<std::uint32_t> steps_;
};

}  // namespace tilec
