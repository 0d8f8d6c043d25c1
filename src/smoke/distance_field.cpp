#include "smoke/distance_field.hpp"

#include <map>

namespace tilec {
namespace {

constexpr std::uint32_t unmeasured = 1U << 24;  // Not hopeless, but with no way known to a target.
constexpr std::uint32_t gated = unmeasured + 1;
constexpr double most_cells = 8 << 20;

}  // namespace

Box DistanceField::cells_of(const Box& positions) const {
    return {positions.left >> shift_, positions.top >> shift_, ((positions.right - 1) >> shift_) + 1,
            ((positions.bottom - 1) >> shift_) + 1};
}

template <class Visit>
void DistanceField::for_each_cell(const Box& cells, Visit&& visit) {
    const Box inside = cells.intersected(cells_).moved(-cells_.left, -cells_.top);
    for (Length row = inside.top; row < inside.bottom; ++row)
        for (Length column = inside.left; column < inside.right; ++column)
            visit(static_cast<std::uint32_t>(row * cells_.width() + column));
}

DistanceField::DistanceField(const World& world, const Bound& bound, const Bound::NodeSet& nodes, KeySet keys,
                             std::span<const Box> targets, Budget& budget) {
    const auto counts = [&](const Bound::Trace& trace) {
        return nodes[trace.node] != 0 && bound.holds_keys(trace.node, keys);
    };
    std::optional<Box> all;
    for (const Bound::Trace& trace : bound.traces)
        if (counts(trace)) all = all.value_or(trace.positions).united(trace.positions);
    if (!all) return;

    // Even a thin wall keeps the body's corner out of a strip as wide as the body, so cells of that size seldom leak.
    const Length body = std::min(world.player.width, world.player.height);
    shift_ = shift_for(std::max(body, world.tile / 4));
    while (static_cast<double>(cells_of(*all).width()) * static_cast<double>(cells_of(*all).height()) > most_cells)
        ++shift_;
    cells_ = cells_of(*all).grown(1, 1);  // A rim of hopeless cells saves testing for the border.
    steps_.assign(static_cast<std::size_t>(cells_.width() * cells_.height()), hopeless);
    budget.spend((std::ssize(steps_) / 4 + std::ssize(bound.traces)) / 4);

    for (const Bound::Trace& trace : bound.traces)
        if (counts(trace))
            for_each_cell(cells_of(trace.positions), [&](std::uint32_t cell) { steps_[cell] = unmeasured; });
    std::vector<Piece> pieces;
    if (!world.keys.empty() && !bound.is_sweep) world.pieces.find(world.covered(*all), keys, pieces);
    for (const Piece& piece : pieces)
        if (piece.gate != 0)
            for_each_cell(cells_of(world.touching(piece.box).grown(-body / 2, -body / 2)),
                          [&](std::uint32_t cell) { steps_[cell] = std::max(steps_[cell], gated); });

    std::vector<std::uint32_t> queue;
    for (const Box& target : targets) {
        for_each_cell(cells_of(target), [&](std::uint32_t cell) {
            if (steps_[cell] == 0 || steps_[cell] == hopeless) return;
            steps_[cell] = 0;
            queue.push_back(cell);
        });
    }
    spread(world, std::move(queue));
}

void DistanceField::spread(const World& world, std::vector<std::uint32_t> queue) {
    std::multimap<std::uint32_t, Box> teleports;  // By the cell that each leads to.
    for (const Piece& piece : world.destinations.empty() ? Pieces{} : world.pieces.all()) {
        if (piece.effect() != Effect::teleport) continue;
        const World::Destination& to = world.destinations[piece.index];
        for_each_cell(cells_of(Body{to.x, to.y}.position()),
                      [&](std::uint32_t cell) { teleports.emplace(cell, cells_of(world.touching(piece.box))); });
    }
    const auto width = static_cast<std::uint32_t>(cells_.width());
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint32_t from = queue[next];
        const auto enter = [&](std::uint32_t cell) {
            if (steps_[cell] != unmeasured) return;
            steps_[cell] = steps_[from] + 1;
            queue.push_back(cell);
        };
        for (const std::uint32_t cell : {from - 1, from + 1, from - width, from + width}) enter(cell);
        for (auto [entry, end] = teleports.equal_range(from); entry != end; ++entry)
            for_each_cell(entry->second, enter);
    }
}

}  // namespace tilec
