#include "smoke/bound.hpp"

#include <cmath>
#include <numeric>

namespace tilec {
namespace {

void note_approach(const World& world, const Box& positions, std::optional<Approach>& nearest) {
    if (nearest && nearest->distance == 0) return;
    const Length radius = nearest ? static_cast<Length>(nearest->distance) + 1 : endless;
    world.goal_pieces.for_each(world.covered(positions).grown(radius, radius), 0, [&](const Piece& goal) {
        const Box target = world.touching(goal.box);
        const Length x = std::clamp(target.left + target.width() / 2, positions.left, positions.right - 1);
        const Length y = std::clamp(target.bottom - world.player.height, positions.top, positions.bottom - 1);
        const auto dx = static_cast<double>(std::max({target.left - x, x - target.right, Length{0}}));
        const auto dy = static_cast<double>(std::max({target.top - y, y - target.bottom, Length{0}}));
        if (!nearest || dx * dx + dy * dy < nearest->distance * nearest->distance)
            nearest = {world.box_of({x, y}), std::sqrt(dx * dx + dy * dy)};
    });
}

// Successive frames of a flight cover much the same ground, so they share a trace.
void add_trace(const World& world, std::vector<Bound::Trace>& traces, const Bound::Trace& trace) {
    constexpr std::size_t looked_back = 4;
    const Length tolerance = world.tile / 2;
    for (std::size_t i = traces.size(); i > 0 && traces.size() - i < looked_back && traces[i - 1].node == trace.node;
         --i) {
        Box& old = traces[i - 1].positions;
        const Box both = old.united(trace.positions);
        if (both.height() > trace.positions.height() + tolerance ||
            both.width() > std::min(old.width(), trace.positions.width()) + 2 * tolerance)
            continue;
        if (old.left >= trace.positions.right || trace.positions.left >= old.right) continue;
        old = both;
        return;
    }
    traces.push_back(trace);
}

}  // namespace

std::optional<Approach> approach_of(const World& world, const Body& body) {
    std::optional<Approach> nearest;
    note_approach(world, body.position(), nearest);
    return nearest;
}

std::optional<Posture> resting_posture(const World& world, const Body& body) {
    if (body.vy != 0 || body.hold != 0 || body.climbing || body.is_dashing() ||
        std::abs(body.vx) > world.abilities.slowest_run)
        return std::nullopt;
    return Posture{body.crouching, body.flipped, body.runs_left, body.arriving};
}

void Bound::trace(const World& world, NodeId node, const Box& positions) {
    add_trace(world, traces, {positions, node});
    note_approach(world, positions, nearest);
}

void Bound::touch(Pieces near, NodeId node, const Box& covered) {
    for (const Piece& piece : near) {
        if ((piece.effect() != Effect::win && piece.effect() != Effect::collect) || !piece.box.overlaps(covered))
            continue;
        if (piece.effect() == Effect::win) {
            goals[piece.index] = nodes[node].wins = true;
        } else if (coin_touches.empty() || coin_touches.back() != std::pair{piece.index, node}) {
            coins[piece.index] = true;
            coin_touches.emplace_back(piece.index, node);
        }
    }
}

Ancestry::Ancestry(const Bound& bound)
    : bound_{bound}, first_parent_(bound.nodes.size() + 1), parents_(bound.edges.size()) {
    for (const auto& edge : bound.edges) ++first_parent_[edge.second];
    std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
    for (const auto& [from, to] : bound.edges) parents_[--first_parent_[to]] = from;
}

Bound::NodeSet Ancestry::leading_to(Bound::NodeSet targets) const {
    std::vector<Bound::NodeId> open;
    for (Bound::NodeId node = 0; node < targets.size(); ++node)
        if (targets[node] != 0) open.push_back(node);
    for (std::size_t next = 0; next < open.size(); ++next) {
        const Bound::NodeId node = open[next];
        for (std::uint32_t i = first_parent_[node]; i < first_parent_[node + 1]; ++i) {
            if (targets[parents_[i]] != 0) continue;
            targets[parents_[i]] = static_cast<std::uint16_t>(std::min(targets[node] + 1, 0xffff));
            open.push_back(parents_[i]);
        }
    }
    return targets;
}

Bound::NodeSet Ancestry::leading_to(bool Bound::Node::*property) const {
    Bound::NodeSet targets(bound_.nodes.size());
    std::ranges::transform(bound_.nodes, targets.begin(), property);
    return leading_to(std::move(targets));
}

Bound::NodeSet Ancestry::leading_to_coin(std::uint32_t coin) const {
    Bound::NodeSet targets(bound_.nodes.size());
    for (const auto& [touched, node] : bound_.coin_touches)
        if (touched == coin) targets[node] = 1;
    return leading_to(std::move(targets));
}

}  // namespace tilec
