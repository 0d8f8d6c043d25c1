#include "smoke/flood.hpp"

#include "physics/contact.hpp"
#include "physics/free_space.hpp"

#include <cmath>
#include <map>

namespace tilec {
namespace {

constexpr Bound::NodeId unvisited = ~Bound::NodeId{0};

// The free space is worked out a square block at a time, as the flood arrives.
class Flood {
public:
    Flood(const Task& task, KeySet keys, Budget& budget)
        : task_{task}, world_{task.world}, keys_{keys}, budget_{budget}, bound_{world_} {
        // Past all pieces the space is all alike, so a rim of it is enough.
        Box all = world_.bounds;
        for (const Piece& piece : world_.pieces.all())
            if (!piece.box.is_endless()) all = all.united(piece.box);
        arena_ = world_.touching(all).grown(2 * (world_.player.width + world_.reach_x),
                                            2 * (world_.player.height + world_.reach_y));
        const double blocks = std::max(4096.0, static_cast<double>(world_.pieces.all().size()));
        const double side =
            std::max(std::sqrt(static_cast<double>(arena_.width()) * static_cast<double>(arena_.height()) / blocks),
                     static_cast<double>(std::max(arena_.width(), arena_.height())) / blocks);
        side_ = std::max(8 * world_.tile, static_cast<Length>(side));

        std::vector<Piece> arrivals{{task.start.position()}};
        for (const World::Destination& to : world_.destinations) arrivals.push_back({Body{to.x, to.y}.position()});
        arrivals_ = PieceIndex{std::move(arrivals)};
    }

    std::optional<Bound> run() {
        // A start deep in a hazard is in no free box.
        if (!arrive(0, task_.start)) bound_.nodes.push_back({task_.start.position()});
        for (Bound::NodeId node = 0; node < bound_.nodes.size() && !budget_.exhausted(); ++node) expand(node);
        return budget_.exhausted() ? std::nullopt : std::optional{std::move(bound_)};
    }

    KeySet keys_found() const { return keys_found_; }

private:
    struct Block {
        std::vector<Box> boxes;
        std::vector<Bound::NodeId> nodes;
    };

    // Adds the positions that no run passes, because of this piece.
    void add_obstacles(const Piece& piece, std::vector<Box>& obstacles) const {
        const Box touching = world_.touching(piece.box, world_.player.crouch_depth);
        switch (piece.effect()) {
        case Effect::none:
            if (piece.is_solid()) obstacles.push_back(touching);
            break;
        case Effect::kill:
            if (!has_open_corners(piece)) obstacles.push_back(touching);
            else
                obstacles.insert(obstacles.end(),
                                 {touching.grown(-world_.reach_x, 0), touching.grown(0, -world_.reach_y)});
            break;
        case Effect::win:
            // A goal acts only where a frame ends, so a body can pass through its outer part, or arrive inside it.
            if (const Box core = touching.grown(-world_.reach_x, -world_.reach_y);
                task_.ends_at_any_goal() && arrivals_.find(core).empty())
                obstacles.push_back(core);
            break;
        case Effect::move:  // It may be elsewhere, or broken.
        case Effect::climb:
        case Effect::alter:
        case Effect::turn:
        case Effect::collect:
        case Effect::bounce:
        case Effect::teleport:
        case Effect::unlock: break;
        }
    }

    Block& block_at(Length column, Length row) {
        const auto [entry, is_new] = blocks_.try_emplace({column, row});
        Block& block = entry->second;
        if (!is_new) return block;
        const Box area = arena_.intersected({column * side_, row * side_, (column + 1) * side_, (row + 1) * side_});
        std::vector<Box> obstacles;
        world_.pieces.for_each(world_.covered(area), keys_,
                               [&](const Piece& piece) { add_obstacles(piece, obstacles); });
        block.boxes = free_boxes(area, std::move(obstacles), [&](std::size_t /*boxes*/, std::size_t in_band) {
            budget_.spend(1 + static_cast<std::int64_t>(in_band / 16));
            return !budget_.exhausted();
        });
        block.nodes.assign(block.boxes.size(), unvisited);
        return block;
    }

    // Links `from` to the free boxes that overlap `positions`. Returns whether there are any.
    bool enter(Bound::NodeId from, Box positions) {
        bool any = false;
        positions = positions.intersected(arena_);
        for (Length row = floor_div(positions.top, side_); row * side_ < positions.bottom; ++row) {
            for (Length column = floor_div(positions.left, side_); column * side_ < positions.right; ++column) {
                Block& block = block_at(column, row);
                auto box = std::ranges::upper_bound(block.boxes, positions.top, {}, &Box::bottom);
                for (; box != block.boxes.end() && box->top < positions.bottom; ++box) {
                    if (!box->overlaps(positions)) continue;
                    Bound::NodeId& node = block.nodes[static_cast<std::size_t>(box - block.boxes.begin())];
                    if (node == unvisited) {
                        node = static_cast<Bound::NodeId>(bound_.nodes.size());
                        bound_.nodes.push_back({.positions = *box, .rest = Posture{}});
                    }
                    if (node != from) bound_.edges.emplace_back(from, node);
                    any = true;
                }
            }
        }
        return any;
    }

    // The rim of the arena stands for all the space beyond it.
    bool arrive(Bound::NodeId from, Body body) {
        body.x = std::clamp(body.x, arena_.left, arena_.right - 1);
        body.y = std::clamp(body.y, arena_.top, arena_.bottom - 1);
        return enter(from, body.position());
    }

    void meet(Bound::NodeId node, const Piece& piece, const Box& positions) {
        const bool overlaps = piece.box.overlaps(world_.covered(positions));
        switch (piece.effect()) {
        case Effect::kill:
            bound_.nodes[node].dies = true;
            if (piece.kind == PieceKind::outside && !bound_.way_off)
                bound_.way_off = positions.grown(1, 1).intersected(world_.touching(piece.box));
            break;
        case Effect::move:
            if (world_.movers[piece.index].kind != PieceKind::platform) bound_.nodes[node].dies = true;
            break;
        case Effect::unlock:
            if (overlaps) keys_found_ |= key_bit(piece.index);
            break;
        case Effect::teleport:
            // A target that is not blocked, and yet in no free box, is in a hazard or behind a closed gate.
            if (const World::Destination& to = world_.destinations[piece.index];
                overlaps && !to.blocked && !arrive(node, {to.x, to.y}))
                bound_.nodes[node].dies = true;
            break;
        case Effect::win:
        case Effect::collect:  // Bound::touch notes these two.
        case Effect::none:
        case Effect::climb:
        case Effect::alter:
        case Effect::turn:
        case Effect::bounce: break;  // These move the body only through free space.
        }
    }

    // The free space is that of the crouching body, and a standing one must not reach through a low ceiling.
    void touch_standing(Bound::NodeId node, const Box& positions) {
        std::vector<Box> solids;
        for (const Piece& piece : near_)
            if (piece.is_solid()) solids.push_back(world_.touching(piece.box));
        for (const Box& box : free_boxes(positions, std::move(solids))) bound_.touch(near_, node, world_.covered(box));
    }

    void expand(Bound::NodeId node) {
        const Box positions = bound_.nodes[node].positions, with_neighbours = positions.grown(1, 1);
        world_.pieces.find(world_.covered(with_neighbours), keys_, near_);
        budget_.spend(8 + std::ssize(near_));
        for (const Piece& piece : near_) meet(node, piece, positions);
        bound_.trace(world_, node, positions);
        if (!bound_.nodes[node].rest) return;  // It is that start in a hazard.
        bound_.touch(near_, node, world_.covered(positions, world_.player.crouch_depth));
        if (world_.player.crouch_depth > 0) touch_standing(node, positions);
        enter(node, with_neighbours);
    }

    const Task& task_;
    const World& world_;
    KeySet keys_, keys_found_ = 0;
    Budget& budget_;
    Bound bound_;
    Box arena_;
    Length side_;
    PieceIndex arrivals_;  // Where a body can appear.
    std::map<std::pair<Length, Length>, Block> blocks_;
    std::vector<Piece> near_;
};

}  // namespace

std::optional<Bound> flood(const Task& task, Budget& budget) {
    // An open gate only adds free space, so it is enough to flood again with each new set of keys.
    for (KeySet keys = 0;;) {
        Flood attempt{task, keys, budget};
        std::optional<Bound> bound = attempt.run();
        if (!bound || (attempt.keys_found() & ~keys) == 0) return bound;
        keys |= attempt.keys_found();
    }
}

}  // namespace tilec
