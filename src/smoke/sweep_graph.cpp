#include "smoke/sweep_graph.hpp"

namespace tilec {
namespace {

// No node is wider than this many tiles, so the pieces near one stay few however long a floor is.
constexpr Length widest_node = 32;

std::size_t queue_of(const BodySet& set) {
    if (set.standing || set.body.climbing || set.riding) return 0;
    return 1 + 2 * (std::size_t{set.body.air_jumps} + set.body.dashes) +
           (set.body.may_cut || set.body.hold > 0 || set.body.is_dashing() ? 0 : 1);
}

}  // namespace

std::uint32_t SweepGraph::row_of(const BodySet& set) {
    Body kind = set.body;
    kind.x = set.span_y ^ set.vx_high;
    const auto fresh = static_cast<std::uint32_t>(rows_.size());
    const std::uint32_t row =
        row_index_.insert(hash_of(kind), fresh, [&](std::uint32_t old) { return rows_[old].kind.same_row(set); });
    if (row == fresh) rows_.push_back({set});
    return row;
}

bool SweepGraph::interrupts_walk(const Piece& piece, const Body& body) const {
    switch (piece.effect()) {
    case Effect::none: return piece.is_solid();
    case Effect::move: return world_.movers[piece.index].kind != PieceKind::platform;
    case Effect::climb:
    case Effect::collect: return false;
    case Effect::win: return task_.ends_at_any_goal();
    case Effect::unlock: return (body.keys & key_bit(piece.index)) == 0;
    case Effect::alter:
    case Effect::turn:
    case Effect::kill:
    case Effect::bounce:
    case Effect::teleport: break;
    }
    return true;
}

// Stops short of walls, of the floor's ends, and of anything that would act on the body.
Box SweepGraph::along_floor(BodySet set) {
    set.mirror_if_flipped(world_.player);
    const Box start = set.positions();
    const Length window = widest_node * world_.tile;
    Box open = start.united({floor_div(start.left, window) * window, start.top,
                             (floor_div(start.right - 1, window) + 1) * window, start.bottom});
    if (world_.player.auto_run)
        (set.body.runs_left ? open.right : open.left) = set.body.runs_left ? start.right : start.left;
    const Length feet = start.top + world_.player.height;
    world_.find_for(set.body, world_.covered(open).grown(0, 1), near_);
    std::ranges::sort(near_, {}, [](const Piece& piece) { return piece.box.left; });

    Box floor = start;
    const auto extend = [&](const Piece& piece) {
        const Box over = world_.touching(piece.box);
        if (!piece.is_floor() || piece.box.top != feet || over.left > floor.right || over.right < floor.left) return;
        floor.left = std::min(floor.left, over.left);
        floor.right = std::max(floor.right, over.right);
    };
    std::for_each(near_.begin(), near_.end(), extend);
    std::for_each(near_.rbegin(), near_.rend(), extend);
    for (const Piece& piece : near_) {
        const Box at = world_.touching(piece.box, world_.head_of(set.body));
        if (!at.overlaps(open) || !interrupts_walk(piece, set.body)) continue;
        if (at.right <= start.left) open.left = std::max(open.left, at.right);
        else if (at.left >= start.right) open.right = std::min(open.right, at.left);
        else return start;
    }
    return floor.intersected(open);
}

void SweepGraph::link(Bound::NodeId from, Bound::NodeId to) {
    if (from == to || entries_[to].last_parent == from) return;
    entries_[to].last_parent = from;
    bound_.edges.emplace_back(from, to);
}

void SweepGraph::cover(std::uint32_t row, Length left, Length right, Bound::NodeId from) {
    std::vector<Segment>& segments = rows_[row].segments;
    const BodySet& kind = rows_[row].kind;
    const auto may_grow = [&](const Segment& segment, Length by) {
        return !entries_[segment.node].followed && segment.right - segment.left + by <= widest_node * world_.tile;
    };
    auto at = std::ranges::upper_bound(segments, left, {}, &Segment::right);
    while (left < right) {
        if (at == segments.end() || at->left > left) {
            const Length end =
                std::min({right, left + widest_node * world_.tile, at == segments.end() ? endless : at->left});
            if (at != segments.begin() && std::prev(at)->right == left && may_grow(*std::prev(at), end - left)) {
                (--at)->right = end;
            } else if (at != segments.end() && at->left == end && may_grow(*at, end - left)) {
                at->left = left;
            } else {
                const auto node = static_cast<Bound::NodeId>(entries_.size());
                at = segments.insert(at, {left, end, node});
                entries_.push_back({row});
                bound_.nodes.push_back({.keys = kind.body.keys,
                                        .rest = kind.standing ? resting_posture(world_, kind.body) : std::nullopt,
                                        .has_footing = queue_of(kind) == 0});
                const std::size_t queue = queue_of(kind);
                queues_.resize(std::max(queues_.size(), queue + 1));
                queues_[queue].push_back(node);
            }
            bound_.nodes[at->node].positions = {at->left, kind.body.y, at->right, kind.positions().bottom};
        }
        link(from, at->node);
        left = (at++)->right;
    }
}

void SweepGraph::add(const BodySet& set, Bound::NodeId from) {
    const std::uint32_t row = row_of(set);
    Box positions = set.positions();
    // A walk takes time, which matters in the middle of a dash and to a sweep that counts it.
    if (set.standing && !set.body.is_dashing() && set.body.time <= 0) {
        const std::vector<Segment>& segments = rows_[row].segments;
        auto at = std::ranges::upper_bound(segments, positions.left, {}, &Segment::right);
        Length known = positions.left;
        for (; known < positions.right && at != segments.end() && at->left <= known; ++at) known = at->right;
        if (known < positions.right) positions = along_floor(set);
    }
    cover(row, positions.left, positions.right, from);
}

std::optional<std::pair<Bound::NodeId, BodySet>> SweepGraph::next() {
    heads_.resize(queues_.size());
    for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
        if (heads_[queue] == queues_[queue].size()) continue;
        const Bound::NodeId node = queues_[queue][heads_[queue]++];
        entries_[node].followed = true;
        return std::pair{node, rows_[entries_[node].row].kind.within(bound_.nodes[node].positions)};
    }
    return std::nullopt;
}

}  // namespace tilec
