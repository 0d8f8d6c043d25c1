#include "smoke/sweep.hpp"

#include "physics/choices.hpp"
#include "physics/frame.hpp"
#include "smoke/sweep_graph.hpp"
#include "smoke/widening.hpp"

#include <utility>

namespace tilec {
namespace {

// How a body set becomes a node of its own. Any choice is sound; they differ in precision and cost.
enum class Entry : std::uint8_t {
    exact,      // At one of few heights: off a flat floor, or under a ceiling.
    standing,   // On a floor.
    widened,    // At any height.
    long_fall,  // At any height, at the top speed of falling.
};

constexpr int work_per_node = 16;

// The driver of a frame for a body set and all inputs; see PlatformerFrame.
class Sweep {
public:
    using Bodies = BodySet;

    Sweep(const Task& task, const SweepOptions& options, Budget& budget)
        : task_{task}, world_{task.world}, player_{world_.player}, options_{options}, budget_{budget}, bound_{world_},
          graph_{task, bound_}, surroundings_{world_} {
        bound_.is_sweep = true;
        bound_.grain = options.grain;
        bound_.grip = task.start.position();
    }

    std::optional<Bound> run() {
        graph_.add({task_.start}, 0);
        while (const auto next = graph_.next()) {
            node_ = next->first;
            budget_.spend(work_per_node);
            follow(next->second);
            if (budget_.exhausted()) return std::nullopt;
        }
        return std::move(bound_);
    }

    template <class Phase, class Then>
    void split(const BodySet& set, Phase&& phase, Then&& then) {
        for_each_case(set, phase, then);
    }

    // Neighbouring parts often give the same result, and then go on as one.
    template <class Phase, class Then>
    void classify(const BodySet& set, Phase&& phase, Then&& then) {
        using Result = std::invoke_result_t<Phase, Body&, Probe&>;
        std::optional<std::pair<BodySet, Result>> pending;
        for_each_case(set, phase, [&](const BodySet& part, const Result& result) {
            budget_.spend(cost_);
            if (pending && pending->second == result && pending->first.same_row(part) &&
                pending->first.positions().right == part.body.x) {
                pending->first.span_x += part.span_x + 1;
                return;
            }
            if (pending) then(pending->first, pending->second);
            pending.emplace(part, result);
        });
        then(pending->first, pending->second);
    }

    // Time is left out: a moving platform may be anywhere on its track, or nowhere. Bodies that one may pick up become
    // a node of riders, and also go on without it.
    template <class Then>
    void carry(BodySet& set, Then&& then) {
        const bool is_riding = std::exchange(set.riding, false);
        Carrier::Corner most;
        for_each_track([&](const Piece& track, Carrier::Corner stride) {
            most = {std::max(most.x, stride.x), std::max(most.y, stride.y)};
            if (is_riding || set.body.climbing) return;
            const Box over = positions_over(world_, track.box, boarding_gap(player_, set.body, -stride.y));
            if (auto riders = set.among(over)) {
                stop(player_, riders->body, true);
                riders->riding = true;
                add_node(*riders, Entry::widened);
            }
        });
        if (is_riding) {
            bound_.has_other_drive = true;
            Box positions = set.positions().grown(most.x, most.y);
            positions.bottom += player_.pixel;
            set = set.within(positions);
        }
        then(set, is_riding);
    }

    template <class Then>
    Length board(const BodySet& set, Then&& then) {
        const BodySet way = set.within(set.positions().united(set.positions().moved(0, set.body.vy)));
        for_each_track([&](const Piece& track, Carrier::Corner /*stride*/) {
            if (auto riders = way.among(positions_over(world_, track.box, 1))) then(*riders);
        });
        return set.body.vy;
    }

    template <class Then>
    void steer(const BodySet& set, const Footing& footing, Then&& then) {
        for (const Choice& choice : choices_.of_any_history(player_, set.body, footing)) {
            const Intent& intent = choice.intent;
            const auto speeds = [&](Length vx, int direction) {
                return std::minmax(
                    {steer_across(player_, vx, direction, intent), steer_across(player_, vx, 0, intent)});
            };
            const Range dx{speeds(set.body.vx, -1).first, speeds(set.vx_high, 1).second};
            if (intent.has_grip) bound_.grip = bound_.grip.united(set.positions());
            if (intent.pushed != 0) bound_.has_other_drive = true;

            BodySet steered{choice.body, set.span_x, set.span_y};
            // A wall may stop any of the bodies, so the range of speeds always holds 0.
            steered.body.vx = player_.has_momentum ? std::min<Length>(dx.low, 0) : 0;
            steered.vx_high = player_.has_momentum ? std::max<Length>(dx.high, 0) : 0;
            then(steered, intent, dx);
        }
    }

    // Bodies keep their order as they move, so the two ends of each row decide where all of them get to.
    template <class Then>
    void move_across(const BodySet& set, Range dx, Then&& then) {
        BodySet left_end = set;
        left_end.span_x = 0;
        const auto move_ends = [&](Body& body, Probe& probe) {
            Body right_end = body;
            right_end.x += set.span_x;
            for (const Piece* met :
                 {move_x(world_, near_, body, dx.low, probe), move_x(world_, near_, right_end, dx.high, probe)})
                if (met && met->kills()) die(*met);
            return right_end.x;
        };
        for_each_case(left_end, move_ends, [&](BodySet& part, Length right) {
            part.span_x = right - part.body.x;
            then(part);
        });
    }

    void die(const Piece& /*killer*/) { bound_.nodes[node_].dies = true; }

    void finish(BodySet& set, const Move& move, const Touch& touched) {
        bound_.touch(world_, near_, node_, set.positions());
        if (touched.at_goal && task_.ends_at_any_goal()) return bound_.trace(world_, node_, set.positions());
        set.riding = move.stop == Stop::boarded && !set.body.climbing;
        const std::optional<Entry> entry = entry_after(set, move);
        switch (react(world_, set.body, touched)) {
        case Effect::teleport: return add_node({set.body}, Entry::exact);
        case Effect::bounce: set.riding = false; return add_node(set, Entry::widened);
        case Effect::unlock: return add_node(set, entry.value_or(Entry::widened));
        case Effect::none:
        case Effect::climb:
        case Effect::carry:
        case Effect::kill:
        case Effect::win:
        case Effect::collect: break;
        }
        if (entry) add_node(set, *entry);
        else in_flight_.push_back(set);
    }

private:
    // Follows a node's bodies until each has died, won, or become part of another node.
    void follow(BodySet first) {
        if (player_.has_momentum && (first.standing || !options_.run_up)) {
            const Range speeds = options_.run_up ? options_.run_up->speeds(player_, first.positions())
                                                 : Range{-player_.run, player_.run};
            first.body.vx = speeds.low;
            first.vx_high = speeds.high;
        }
        // A floor's node has been spread over coins and goals that no frame has yet touched.
        if (first.standing)
            bound_.touch(world_, surroundings_.around(world_.covered(first.positions()), first.body.keys), node_,
                         first.positions());
        in_flight_.assign(1, first);
        while (!in_flight_.empty() && !budget_.exhausted()) {
            current_.swap(in_flight_);
            in_flight_.clear();
            Box all = current_.front().positions();
            for (const BodySet& set : current_) {
                bound_.trace(world_, node_, set.positions());
                all = all.united(set.positions());
            }
            const Pieces around = surroundings_.around(world_.covered(all), first.body.keys);
            for (BodySet& set : current_) run_frame(set, around);
            merge(in_flight_, options_.grain);
        }
    }

    void run_frame(BodySet& set, Pieces around) {
        const Box area = world_.covered(set.positions()).grown(world_.reach_x, world_.reach_y);
        near_.clear();
        for (const Piece& piece : around)
            if (piece.box.overlaps(area)) near_.push_back(piece);
        // With the highest stair first, those under it need not be asked about, and do not split the set.
        const auto& platformer = std::get<Platformer>(world_.movement);
        if (platformer.has_ramps) std::ranges::stable_sort(near_, {}, [](const Piece& piece) { return piece.box.top; });
        cost_ = 1 + std::ssize(near_) / 8;
        budget_.spend(1 + std::ssize(around) / 16);
        began_standing_ = set.standing;
        PlatformerFrame{world_, platformer, near_, *this}.run(set);
    }

    template <class Visit>
    void for_each_track(Visit&& visit) const {
        for (const Piece& piece : world_.carriers.empty() ? Pieces{} : Pieces{near_})
            if (piece.effect() == Effect::carry) visit(piece, world_.carriers[piece.index].stride());
    }

    // Nothing if the set's flight goes on as part of the same node.
    std::optional<Entry> entry_after(const BodySet& set, const Move& move) const {
        switch (move.stop) {
        case Stop::landed: return set.body.climbing ? Entry::exact : Entry::standing;
        case Stop::bumped: return Entry::exact;
        case Stop::boarded: return Entry::widened;
        case Stop::none: break;
        }
        if (set.body.climbing) return Entry::widened;
        const bool left_flat_floor = began_standing_ && move.footing.grounded && !move.footing.on_ramp;
        if (move.intent.launched) return left_flat_floor && !options_.widens_all_jumps ? Entry::exact : Entry::widened;
        if (joins_other_falls(world_, options_, set, near_)) return Entry::long_fall;
        return std::nullopt;
    }

    void add_node(BodySet set, Entry entry) {
        set.standing = entry == Entry::standing;
        round_speeds(player_, options_, set);
        if (entry == Entry::exact || entry == Entry::standing || options_.grain == 0) return graph_.add(set, node_);
        const auto [positions, row_height] = cover_on_grid(player_, options_, set, entry == Entry::long_fall);
        for (Length top = positions.top; top < positions.bottom; top += row_height) {
            budget_.spend(1);
            graph_.add(set.within({positions.left, top, positions.right, top + row_height}), node_);
        }
    }

    const Task& task_;
    const World& world_;
    const Player& player_;
    const SweepOptions& options_;
    Budget& budget_;
    Bound bound_;
    SweepGraph graph_;
    Surroundings surroundings_;
    Choices choices_;

    Bound::NodeId node_ = 0;
    std::vector<BodySet> current_, in_flight_;

    // Of the set whose frame is being run.
    std::vector<Piece> near_;
    std::int64_t cost_ = 1;
    bool began_standing_ = false;
};

}  // namespace

std::optional<Bound> sweep(const Task& task, const SweepOptions& options, Budget& budget) {
    return Sweep{task, options, budget}.run();
}

}  // namespace tilec
