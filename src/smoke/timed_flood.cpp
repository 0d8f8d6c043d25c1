#include "smoke/timed_flood.hpp"

#include "physics/free_space.hpp"

#include <tuple>

namespace tilec {
namespace {

using Region = std::vector<Box>;

// Gates and blocks count as open, and solid movers as absent.
class TimedFlood {
public:
    TimedFlood(const World& world, std::int32_t clock, Budget& budget)
        : world_{world}, clock_{clock}, budget_{budget}, arena_{world.touching(world.bounds)}, run_{world.player.run} {
        for (const World::ZoneRules& zone : world.zones) run_ = std::max(run_, zone.player ? zone.player->run : 0);
        is_shoved_ = std::ranges::any_of(world.movers, [](const Mover& mover) {
            return mover.kind == PieceKind::solid && !mover.patrol.is_still();
        });
        world.pieces.for_each(world.covered(arena_), every_key, [&](const Piece& piece) { sort_in(piece); });
    }

    bool misses_goals(const Body& start) {
        Region region{start.position()}, at_time_zero;
        while (!is_within(region, at_time_zero)) {
            region.insert(region.end(), at_time_zero.begin(), at_time_zero.end());
            at_time_zero = region;
            for (std::int32_t time = 1; time <= clock_; ++time) {
                region = next_frame(region, time);
                if (budget_.exhausted() ||
                    std::ranges::any_of(goals_, [&](const Box& goal) { return meets(region, goal); }))
                    return false;
                for (const auto& [entrance, target] : teleports_)
                    if (meets(region, entrance)) region.push_back(target);
            }
        }
        return true;
    }

private:
    void sort_in(const Piece& piece) {
        const Box positions = world_.touching(piece.box);
        switch (piece.effect()) {
        case Effect::none:
        case Effect::kill: obstacles_.push_back(positions); break;
        case Effect::win: goals_.push_back(positions); break;
        case Effect::teleport: {
            const World::Destination& to = world_.destinations[piece.index];
            teleports_.emplace_back(positions, Body{to.x, to.y}.position());
            break;
        }
        case Effect::alter:
            if (world_.zones[piece.index].push != Offset{}) pushes_.push_back({.box = positions, .index = piece.index});
            break;
        case Effect::move:
            if (const Mover& mover = world_.movers[piece.index];
                mover.kind == PieceKind::hazard && clock_ % mover.period() == 0)
                tracks_.push_back(piece);
            break;
        case Effect::climb:
        case Effect::turn:
        case Effect::collect:
        case Effect::bounce:
        case Effect::unlock: break;
        }
    }

    static bool meets(const Region& region, const Box& box) {
        return std::ranges::any_of(region, [&](const Box& part) { return part.overlaps(box); });
    }

    bool is_within(const Region& region, const Region& other) {
        return std::ranges::all_of(region, [&](const Box& box) { return outside(box, other).empty(); });
    }

    // Boxes that line up are joined, or each frame would cut the region into more bands.
    Region outside(const Box& area, Region obstacles) {
        budget_.spend(1 + std::ssize(obstacles));
        Region joined, parts = free_boxes(area, std::move(obstacles), [&](std::size_t /*boxes*/, std::size_t in_band) {
                           budget_.spend(1 + static_cast<std::int64_t>(in_band / 4));
                           return true;
                       });
        std::ranges::sort(parts, {}, [](const Box& box) { return std::tie(box.left, box.right, box.top); });
        for (const Box& part : parts) {
            Box* const last = joined.empty() ? nullptr : &joined.back();
            if (last && last->left == part.left && last->right == part.right && last->bottom == part.top)
                last->bottom = part.bottom;
            else joined.push_back(part);
        }
        return joined;
    }

    // A wall may stop the body, so it can always stay where it is.
    Box moved(const Box& box, Offset push) const { return box.united(box.grown(run_, run_).moved(push.x, push.y)); }

    void spread(const Box& box, Region& reached) {
        if (is_shoved_) return reached.push_back(box.grown(world_.reach_x, world_.reach_y));
        Region pushed;
        for (const Piece& zone : pushes_) {
            const Box part = box.intersected(zone.box);
            if (part.empty()) continue;
            pushed.push_back(part);
            // Where zones overlap, any move is allowed for.
            const bool is_alone = std::ranges::none_of(
                pushes_, [&](const Piece& other) { return other.index != zone.index && other.box.overlaps(part); });
            reached.push_back(is_alone ? moved(part, world_.zones[zone.index].push)
                                       : part.grown(world_.reach_x, world_.reach_y));
        }
        for (const Box& part : pushed.empty() ? Region{box} : outside(box, std::move(pushed)))
            reached.push_back(moved(part, {}));
    }

    Region next_frame(const Region& region, std::int32_t time) {
        Region reached;
        for (const Box& box : region) spread(box, reached);
        budget_.spend(std::ssize(region) * std::ssize(pushes_) / 16);
        Region excluded = outside(arena_, std::move(reached));
        excluded.insert(excluded.end(), obstacles_.begin(), obstacles_.end());
        for (const Piece& track : tracks_)
            if (world_.movers[track.index].is_on(time))
                excluded.push_back(world_.touching(world_.present_piece(track, time, false).box));
        return outside(arena_, std::move(excluded));
    }

    const World& world_;
    std::int32_t clock_;
    Budget& budget_;
    Box arena_;       // A body that is wholly off the map is dead.
    Length run_;      // The top speed, in any zone.
    bool is_shoved_;  // A solid mover may move the body before it runs.
    Region obstacles_, goals_;
    std::vector<std::pair<Box, Box>> teleports_;
    std::vector<Piece> pushes_, tracks_;
};

}  // namespace

bool timed_flood_misses_goals(const Task& task, std::int32_t clock, Budget& budget) {
    return TimedFlood{task.world, clock, budget}.misses_goals(task.start);
}

}  // namespace tilec
