#include "smoke/cloud_graph.hpp"

namespace tilec {
namespace {

// No node is wider than this many tiles, so the pieces near one stay few however long a floor is.
constexpr Length widest_node = 32;

std::size_t queue_of(const Cloud& cloud) {
    if (cloud.standing || cloud.body.climbing || cloud.riding) return 0;
    return 1 + 2 * std::size_t{cloud.body.air_jumps} + (cloud.body.may_cut ? 0 : 1);
}

}  // namespace

std::uint32_t CloudGraph::row_of(const Cloud& cloud) {
    Body kind = cloud.body;
    kind.x = cloud.span_y ^ cloud.vx_high;
    const auto fresh = static_cast<std::uint32_t>(rows_.size());
    const std::uint32_t row =
        row_index_.insert(hash_of(kind), fresh, [&](std::uint32_t old) { return rows_[old].kind.same_row(cloud); });
    if (row == fresh) rows_.push_back({cloud});
    return row;
}

// Stops short of walls, of the floor's ends, and of anything that would act on the body.
Box CloudGraph::along_floor(const Cloud& cloud) {
    const Box start = cloud.places();
    const Length window = widest_node * world_.tile;
    Box open = start.united({floor_div(start.left, window) * window, start.top,
                             (floor_div(start.right - 1, window) + 1) * window, start.bottom});
    const Length feet = start.top + world_.player.height;
    near_.clear();
    world_.pieces.find(world_.covered(open).grown(0, 1), cloud.body.gate_keys, near_);
    std::ranges::sort(near_, {}, [](const Piece& piece) { return piece.box.left; });

    Box floor = start;
    const auto extend = [&](const Piece& piece) {
        const Box over = world_.touching(piece.box);
        if (piece.kind > Piece::Kind::platform || piece.box.top != feet || over.left > floor.right ||
            over.right < floor.left)
            return;
        floor.left = std::min(floor.left, over.left);
        floor.right = std::max(floor.right, over.right);
    };
    std::for_each(near_.begin(), near_.end(), extend);
    std::for_each(near_.rbegin(), near_.rend(), extend);
    for (const Piece& piece : near_) {
        using enum Piece::Kind;
        const Box at = world_.touching(piece.box);
        if (piece.kind == platform || piece.kind == ladder || piece.kind == track || piece.kind == goal ||
            piece.kind == coin)
            continue;
        if (!at.overlaps(open) || (piece.kind == key && (cloud.body.gate_keys >> piece.index & 1) != 0)) continue;
        if (at.right <= start.left) open.left = std::max(open.left, at.right);
        else if (at.left >= start.right) open.right = std::min(open.right, at.left);
        else return start;
    }
    return floor.intersected(open);
}

void CloudGraph::link(Reach::NodeId from, Reach::NodeId to) {
    if (from == to || entries_[to].last_parent == from) return;
    entries_[to].last_parent = from;
    reach_.edges.emplace_back(from, to);
}

void CloudGraph::cover(std::uint32_t row, Length left, Length right, Reach::NodeId from) {
    std::vector<Segment>& segments = rows_[row].segments;
    const Cloud& kind = rows_[row].kind;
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
                const auto node = static_cast<Reach::NodeId>(entries_.size());
                at = segments.insert(at, {left, end, node});
                entries_.push_back({row});
                reach_.nodes.push_back(
                    {.gate_keys = kind.body.gate_keys, .at_rest = kind.standing, .has_footing = queue_of(kind) == 0});
                const std::size_t queue = queue_of(kind);
                queues_.resize(std::max(queues_.size(), queue + 1));
                queues_[queue].push_back(node);
            }
            reach_.nodes[at->node].places = {at->left, kind.body.y, at->right, kind.places().bottom};
        }
        link(from, at->node);
        left = (at++)->right;
    }
}

void CloudGraph::add(const Cloud& cloud, Reach::NodeId from) {
    const std::uint32_t row = row_of(cloud);
    Box places = cloud.places();
    if (cloud.standing) {
        const std::vector<Segment>& segments = rows_[row].segments;
        auto at = std::ranges::upper_bound(segments, places.left, {}, &Segment::right);
        Length known = places.left;
        for (; known < places.right && at != segments.end() && at->left <= known; ++at) known = at->right;
        if (known < places.right) places = along_floor(cloud);
    }
    cover(row, places.left, places.right, from);
}

std::optional<std::pair<Reach::NodeId, Cloud>> CloudGraph::next() {
    heads_.resize(queues_.size());
    for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
        if (heads_[queue] == queues_[queue].size()) continue;
        const Reach::NodeId node = queues_[queue][heads_[queue]++];
        entries_[node].followed = true;
        return std::pair{node, rows_[entries_[node].row].kind.within(reach_.nodes[node].places)};
    }
    return std::nullopt;
}

}  // namespace tilec
