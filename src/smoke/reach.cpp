#include "smoke/reach.hpp"

#include <cmath>
#include <numeric>

namespace tilec {
namespace {

// With more goals than this, the nearest approach is measured to the first of them.
constexpr std::size_t goals_measured = 16;

void note_approach(const World& world, const Box& places, std::optional<Approach>& nearest) {
    for (const Box& goal : std::span{world.goals}.first(std::min(world.goals.size(), goals_measured))) {
        const Box target = world.touching(goal);
        const Length x = std::clamp(target.left + target.width() / 2, places.left, places.right - 1);
        const Length y = std::clamp(target.bottom - world.player.height, places.top, places.bottom - 1);
        const auto dx = static_cast<double>(std::max({target.left - x, x - target.right, Length{0}}));
        const auto dy = static_cast<double>(std::max({target.top - y, y - target.bottom, Length{0}}));
        if (!nearest || dx * dx + dy * dy < nearest->distance * nearest->distance)
            nearest = {world.box_of({x, y}), std::sqrt(dx * dx + dy * dy)};
    }
}

// Successive frames of a flight cover much the same ground, so they share a trace.
void add_trace(const World& world, std::vector<Reach::Trace>& traces, const Reach::Trace& trace) {
    constexpr std::size_t looked_back = 4;
    const Length tolerance = world.tile / 2;
    for (std::size_t i = traces.size(); i > 0 && traces.size() - i < looked_back && traces[i - 1].node == trace.node;
         --i) {
        Box& old = traces[i - 1].places;
        const Box both = old.united(trace.places);
        if (both.height() > trace.places.height() + tolerance ||
            both.width() > std::min(old.width(), trace.places.width()) + 2 * tolerance)
            continue;
        if (old.left >= trace.places.right || trace.places.left >= old.right) continue;
        old = both;
        return;
    }
    traces.push_back(trace);
}

}  // namespace

Approach approach_of(const World& world, const Body& body) {
    std::optional<Approach> nearest;
    note_approach(world, {body.x, body.y, body.x + 1, body.y + 1}, nearest);
    return nearest.value();
}

void Reach::trace(const World& world, NodeId node, const Box& places) {
    add_trace(world, traces, {places, node});
    note_approach(world, places, nearest);
}

void Reach::touch(const World& world, Pieces near, NodeId node, const Box& places) {
    const Box covered = world.covered(places);
    for (const Piece& piece : near) {
        if ((piece.kind != Piece::Kind::goal && piece.kind != Piece::Kind::coin) || !piece.box.overlaps(covered))
            continue;
        // A body dies before it wins, so what lies wholly inside a hazard is not touched.
        const Box touching = places.intersected(world.touching(piece.box));
        if (std::ranges::any_of(near, [&](const Piece& other) {
                return other.kind == Piece::Kind::hazard && world.touching(other.box).contains(touching);
            }))
            continue;
        if (piece.kind == Piece::Kind::goal) {
            goals[piece.index] = nodes[node].wins = true;
        } else if (coin_touches.empty() || coin_touches.back() != std::pair{piece.index, node}) {
            coins[piece.index] = true;
            coin_touches.emplace_back(piece.index, node);
        }
    }
}

Ancestry::Ancestry(const Reach& reach)
    : reach_{reach}, first_parent_(reach.nodes.size() + 1), parents_(reach.edges.size()) {
    for (const auto& edge : reach.edges) ++first_parent_[edge.second];
    std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
    for (const auto& [from, to] : reach.edges) parents_[--first_parent_[to]] = from;
}

Reach::NodeSet Ancestry::leading_to(Reach::NodeSet targets) const {
    std::vector<Reach::NodeId> open;
    for (Reach::NodeId node = 0; node < targets.size(); ++node)
        if (targets[node] != 0) open.push_back(node);
    for (std::size_t next = 0; next < open.size(); ++next) {
        const Reach::NodeId node = open[next];
        for (std::uint32_t i = first_parent_[node]; i < first_parent_[node + 1]; ++i) {
            if (targets[parents_[i]] != 0) continue;
            targets[parents_[i]] = static_cast<std::uint16_t>(std::min(targets[node] + 1, 0xffff));
            open.push_back(parents_[i]);
        }
    }
    return targets;
}

}  // namespace tilec
