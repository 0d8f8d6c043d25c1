#include "smoke/flood.hpp"

#include <cmath>
#include <map>

namespace tilec {
namespace {

constexpr Reach::NodeId unvisited = ~Reach::NodeId{0};

// The parts of `area` that no obstacle covers: in bands from the top down, each from left to right.
std::vector<Box> free_boxes(const Box& area, std::vector<Box> obstacles, Budget& budget) {
    std::vector<Length> cuts{area.top, area.bottom};
    for (const Box& obstacle : obstacles)
        cuts.insert(cuts.end(), {std::max(obstacle.top, area.top), std::min(obstacle.bottom, area.bottom)});
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    std::ranges::sort(obstacles, {}, &Box::left);

    std::vector<Box> boxes;
    for (std::size_t i = 0; i + 1 < cuts.size() && !budget.exhausted(); ++i) {
        budget.spend(1 + std::ssize(obstacles) / 32);
        Box rest{area.left, cuts[i], area.right, cuts[i + 1]};
        for (const Box& obstacle : obstacles) {
            if (rest.empty() || !obstacle.overlaps(rest)) continue;
            if (obstacle.left > rest.left) boxes.push_back({rest.left, rest.top, obstacle.left, rest.bottom});
            rest.left = obstacle.right;
        }
        if (!rest.empty()) boxes.push_back(rest);
    }
    return boxes;
}

// The free space is worked out a square block at a time, as the flood arrives.
class Flood {
public:
    Flood(const World& world, std::uint64_t gate_keys, Budget& budget)
        : world_{world}, gate_keys_{gate_keys}, budget_{budget}, reach_{world} {
        // Past all pieces the space is all alike, so a rim of it is enough.
        Box all = world.bounds;
        for (const Piece& piece : world.pieces.all())
            if (!piece.box.is_endless()) all = all.united(piece.box);
        arena_ = world.touching(all).grown(2 * (world.player.width + world.reach_x),
                                           2 * (world.player.height + world.reach_y));
        const double blocks = std::max(4096.0, static_cast<double>(world.pieces.all().size()));
        const double side =
            std::max(std::sqrt(static_cast<double>(arena_.width()) * static_cast<double>(arena_.height()) / blocks),
                     static_cast<double>(std::max(arena_.width(), arena_.height())) / blocks);
        side_ = std::max(8 * world.tile, static_cast<Length>(side));
        reach_.knows_keys = false;
    }

    std::optional<Reach> run(const Body& start) {
        enter(0, {start.x, start.y, start.x + 1, start.y + 1});
        // A start deep in a hazard is in no free box, and dies in its first frame.
        if (reach_.nodes.empty()) reach_.nodes.push_back({{start.x, start.y, start.x + 1, start.y + 1}});
        for (Reach::NodeId node = 0; node < reach_.nodes.size() && !budget_.exhausted(); ++node) expand(node);
        return budget_.exhausted() ? std::nullopt : std::optional{std::move(reach_)};
    }

    std::uint64_t keys_found() const { return keys_found_; }

private:
    struct Block {
        std::vector<Box> boxes;
        std::vector<Reach::NodeId> nodes;
    };

    Block& block_at(Length column, Length row) {
        const auto [entry, is_new] = blocks_.try_emplace({column, row});
        if (!is_new) return entry->second;
        const Box area = arena_.intersected({column * side_, row * side_, (column + 1) * side_, (row + 1) * side_});
        std::vector<Piece> pieces;
        world_.pieces.find(world_.covered(area), gate_keys_, pieces);
        std::vector<Box> obstacles;
        for (const Piece& piece : pieces) {
            // Only where a frame ends does a hazard count, so a body can pass through its outer part.
            const bool kills = piece.kind == Piece::Kind::hazard || piece.kind == Piece::Kind::abyss;
            const Box obstacle =
                kills ? world_.touching(piece.box).grown(-world_.reach_x, -world_.reach_y) : world_.touching(piece.box);
            if ((kills || piece.kind == Piece::Kind::solid) && !obstacle.empty() && obstacle.overlaps(area))
                obstacles.push_back(obstacle);
        }
        entry->second.boxes = free_boxes(area, std::move(obstacles), budget_);
        entry->second.nodes.assign(entry->second.boxes.size(), unvisited);
        return entry->second;
    }

    void enter(Reach::NodeId from, Box places) {
        places = places.intersected(arena_);
        for (Length row = floor_div(places.top, side_); row * side_ < places.bottom; ++row) {
            for (Length column = floor_div(places.left, side_); column * side_ < places.right; ++column) {
                Block& block = block_at(column, row);
                auto box = std::ranges::upper_bound(block.boxes, places.top, {}, &Box::bottom);
                for (; box != block.boxes.end() && box->top < places.bottom; ++box) {
                    if (!box->overlaps(places)) continue;
                    Reach::NodeId& node = block.nodes[static_cast<std::size_t>(box - block.boxes.begin())];
                    if (node == unvisited) {
                        node = static_cast<Reach::NodeId>(reach_.nodes.size());
                        reach_.nodes.push_back({.places = *box, .at_rest = true});
                    }
                    if (node != from) reach_.edges.emplace_back(from, node);
                }
            }
        }
    }

    void expand(Reach::NodeId node) {
        const Box places = reach_.nodes[node].places;
        near_.clear();
        world_.pieces.find(world_.covered(places), gate_keys_, near_);
        budget_.spend(8 + std::ssize(near_));
        reach_.trace(world_, node, places);
        reach_.touch(world_, near_, node, places);
        for (const Piece& piece : near_) {
            using enum Piece::Kind;
            if (piece.kind == hazard || piece.kind == abyss) reach_.nodes[node].dies = true;
            if (piece.kind == abyss && !reach_.way_off) reach_.way_off = places.intersected(world_.touching(piece.box));
            if (piece.kind == key) keys_found_ |= std::uint64_t{1} << piece.index;
            if (piece.kind != teleport || world_.destinations[piece.index].blocked) continue;
            const World::Destination& to = world_.destinations[piece.index];
            enter(node, {to.x, to.y, to.x + 1, to.y + 1});
        }
        enter(node, places.grown(1, 1));
    }

    const World& world_;
    std::uint64_t gate_keys_, keys_found_ = 0;
    Budget& budget_;
    Reach reach_;
    Box arena_;
    Length side_;
    std::map<std::pair<Length, Length>, Block> blocks_;
    std::vector<Piece> near_;
};

}  // namespace

std::optional<Reach> flood(const World& world, const Body& start, Budget& budget) {
    // An open gate only adds free space, so it is enough to flood again with each new set of keys.
    for (std::uint64_t gate_keys = 0;;) {
        Flood attempt{world, gate_keys, budget};
        std::optional<Reach> reach = attempt.run(start);
        if (!reach || (attempt.keys_found() & ~gate_keys) == 0) return reach;
        gate_keys |= attempt.keys_found();
    }
}

}  // namespace tilec
