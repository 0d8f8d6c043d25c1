#include "smoke/sweep.hpp"

#include "physics/choices.hpp"
#include "physics/frame.hpp"
#include "smoke/mover_bounds.hpp"
#include "smoke/sweep_graph.hpp"
#include "smoke/widening.hpp"

#include <utility>

namespace tilec {
namespace {

constexpr int work_per_node = 16;

// A flight in an updraught need never end. After this many seconds it becomes a node, which is followed only once.
constexpr int longest_flight = 5;

// The driver of a frame for a body set and all buttons; see PlatformerFrame.
class Sweep {
public:
    using Bodies = BodySet;

    Sweep(const Task& task, const SweepOptions& options, std::vector<bool>& may_be_broken, Budget& budget)
        : task_{task}, world_{task.world}, player_{world_.player}, options_{options}, budget_{budget}, bound_{world_},
          graph_{task, bound_}, surroundings_{world_}, movers_{world_, options.clock, may_be_broken} {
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

    Pieces near() const { return near_; }
    bool may_be_obstructed() const { return !movers_.solids().empty(); }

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
            if (pending && pending->first.positions().right == part.body.x && pending->second == result &&
                pending->first.same_row(part)) {
                pending->first.span_x += part.span_x + 1;
                return;
            }
            if (pending) then(pending->first, pending->second);
            pending.emplace(part, result);
        });
        then(pending->first, pending->second);
    }

    // Bodies that a mover may pick up or push become nodes of their own, and also go on without it.
    template <class Then>
    void carry(BodySet& set, Then&& then) {
        if (world_.movers.empty()) return then(set, false);
        movers_.survey(near_, set.body);
        if (movers_.may_kill(world_.covered(set.positions()).grown(world_.reach_x, world_.reach_y)))
            bound_.nodes[node_].dies = true;
        const bool is_riding = std::exchange(set.riding, false);
        if (!is_riding) add_riders_and_pushed(set);
        if (set.body.time != MoverBounds::any_time) set.body.time = (set.body.time + 1) % options_.clock;
        if (is_riding) ride(set, then);
        else then(set, false);
    }

    template <class Then>
    Length meet_movers(const BodySet& set, Length dy, const Move& move, Then&& then) {
        Box way = set.positions().united(set.positions().moved(0, dy));
        // On a slope a body may have stepped down past a solid mover.
        if (move.intent.walking && may_be_obstructed() && platformer().has_ramps)
            way = way.grown(0, 2 * player_.lift(stride_of(move)));
        const auto stop_at = [&](const Box& positions, Stop stop) {
            if (auto stopped = set.within(way).among(positions)) then(*stopped, stop);
        };
        for (const auto& [mover, area] : movers_.floors())
            if (dy >= 0 && (!move.intent.through || mover->kind == PieceKind::solid))
                stop_at(positions_over(world_, *mover, area, 1), Stop::boarded);
        for (const auto& [mover, area] : dy < 0 ? movers_.solids() : Movers{}) {
            Box under = world_.touching(area, world_.head_of(set.body));
            under.top = ++under.bottom - 1 - (area.height() - mover->patrol.height());
            stop_at(under, Stop::bumped);
        }
        return dy;
    }

    template <class Then>
    void steer(const BodySet& set, const Footing& footing, Then&& then) {
        steer_one_way(set, footing, then);
        if (!world_.abilities.uses_walls && !set.body.crouching) return;
        // A solid mover may be a wall at either side, or a low ceiling.
        std::optional<Box> near_solids;
        for (const auto& [mover, area] : movers_.solids())
            if (const Box beside = world_.touching(area).grown(player_.pixel, 0); beside.overlaps(set.positions()))
                near_solids = near_solids.value_or(beside).united(beside);
        for (int flags = 1; near_solids && flags < (set.body.crouching ? 8 : 4); ++flags) {
            Footing other = footing;
            other.wall_left = footing.wall_left || (flags & 1) != 0;
            other.wall_right = footing.wall_right || (flags & 2) != 0;
            other.low_ceiling = footing.low_ceiling || (flags & 4) != 0;
            steer_one_way(*set.among(*near_solids), other, then);
        }
    }

    // Bodies keep their order as they move, so the two ends of each row decide where all of them get to.
    template <class Then>
    void move_across(const BodySet& set, Range dx, Then&& then) {
        if (may_be_obstructed()) dx = {std::min<Length>(dx.low, 0), std::max<Length>(dx.high, 0)};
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
        const Box covered = world_.covered(set.positions(), world_.head_of(set.body));
        bound_.touch(near_, node_, covered);
        if (!world_.movers.empty()) movers_.note_breaks(near_, began_at_, covered, set.body, move);
        set.riding = move.stop == Stop::boarded && !set.body.climbing && !move.intent.flips;
        std::optional<Entry> entry = entry_after(set, move);
        set.mirror_if_flipped(player_);
        if (touched.at_goal && task_.ends_at_any_goal()) return bound_.trace(world_, node_, set.positions());
        switch (react(world_, set.body, move.intent, touched)) {
        case Effect::teleport: return add_node({set.body}, Entry::exact);
        case Effect::bounce: set.riding = false; return add_node(set, Entry::widened);
        case Effect::unlock: entry = entry.value_or(Entry::widened); break;
        case Effect::none:
        case Effect::climb:
        case Effect::move:
        case Effect::alter:
        case Effect::turn:
        case Effect::kill:
        case Effect::win:
        case Effect::collect: break;
        }
        if (entry) add_node(set, *entry, move.footing.push.y);
        else in_flight_.push_back(set);
    }

private:
    using Movers = std::span<const MoverBounds::Possible>;

    const Platformer& platformer() const { return std::get<Platformer>(world_.movement); }

    // Follows a node's bodies until each has died, won, or become part of another node. They all have the same keys
    // and the same gravity, since a change of either begins a new node.
    void follow(BodySet first) {
        restore_speeds(world_, options_, first);
        in_flight_.assign(1, first);
        for (int frame = 0; !in_flight_.empty() && !budget_.exhausted(); ++frame) {
            current_.swap(in_flight_);
            in_flight_.clear();
            is_overlong_ = frame >= longest_flight * player_.fps;
            std::optional<Box> all;
            for (BodySet& set : current_) {
                bound_.trace(world_, node_, set.positions());
                set.mirror_if_flipped(player_);
                all = all.value_or(set.positions()).united(set.positions());
            }
            const Pieces around = surroundings_.around(world_.covered(*all), first.body);
            for (BodySet& set : current_) run_frame(set, around);
            merge(in_flight_, options_.grain, !player_.has_one_gravity());
        }
    }

    void run_frame(BodySet& set, Pieces around) {
        began_at_ = world_.covered(set.positions(), world_.head_of(set.body));
        began_standing_ = set.standing;
        const Box area = world_.covered(set.positions()).grown(world_.reach_x, world_.reach_y);
        near_.clear();
        for (const Piece& piece : around)
            if (piece.box.overlaps(area)) near_.push_back(piece);
        // With the highest stair first, those under it need not be asked about, and do not split the set.
        if (platformer().has_ramps)
            std::ranges::stable_sort(near_, {}, [](const Piece& piece) { return piece.box.top; });
        cost_ = 1 + std::ssize(near_) / 8;
        budget_.spend(1 + std::ssize(around) / 16);
        // A floor's node has been spread over coins and goals that no frame has yet touched.
        if (set.standing) bound_.touch(near_, node_, began_at_);
        if (options_.clock == 1 || has_right_time(set)) PlatformerFrame{world_, platformer(), *this}.run(set);
    }

    // Time is counted only near the movers that need it. A set that comes near one becomes a node for each time.
    bool has_right_time(BodySet& set) {
        const bool is_timeless = set.body.time == MoverBounds::any_time;
        if (movers_.needs_time(near_) != is_timeless) return true;
        if (!is_timeless) {
            set.body.time = MoverBounds::any_time;
            add_node_in_view(set, set.standing ? Entry::standing : Entry::widened);
        }
        for (set.body.time = 0; is_timeless && set.body.time < options_.clock; ++set.body.time) {
            budget_.spend(1);
            add_node_in_view(set, Entry::exact);
        }
        return false;
    }

    void add_riders_and_pushed(const BodySet& set) {
        for (const auto& [mover, area] : set.body.climbing ? Movers{} : movers_.floors()) {
            const Length gap = boarding_gap(player_, set.body, -mover->patrol.stride().y);
            if (auto riders = set.among(positions_over(world_, *mover, area, gap))) {
                stop(player_, riders->body, true);
                riders->riding = true;
                add_node_in_view(*riders, Entry::widened);
            }
        }
        for (const auto& [mover, area] : movers_.solids()) {
            const Offset stride = mover->patrol.stride();
            const auto pushed = mover->patrol.is_still() ? std::nullopt : set.among(world_.touching(area));
            if (!pushed) continue;
            bound_.has_other_drive = true;
            Box positions =
                pushed->positions().grown(stride.x, stride.y).intersected(world_.touching(area).grown(1, 1));
            // Only a body that was above it is pushed up, and then onto its top.
            if (const auto lifted = set.within(positions).among(positions_over(world_, *mover, area, 1)))
                add_node_in_view(*lifted, Entry::widened);
            positions.top = pushed->positions().top;
            add_node_in_view(set.within(positions), Entry::widened);
        }
    }

    // Any of the movers may be the one that carries them.
    template <class Then>
    void ride(const BodySet& riders, Then&& then) {
        Offset most;
        Length highest = endless;
        std::vector<Length> bounces;
        for (const auto& [mover, area] : movers_.floors()) {
            most = {std::max(most.x, mover->patrol.stride().x), std::max(most.y, mover->patrol.stride().y)};
            highest = std::min(highest, area.top - player_.height - player_.pixel);
            const Length gap = player_.pixel + mover->patrol.stride().y;
            if (riders.among(positions_over(world_, *mover, area, gap)) &&
                std::ranges::count(bounces, mover->bounce) == 0)
                bounces.push_back(mover->bounce);
        }
        bound_.has_other_drive = bound_.has_other_drive || most.x > 0;
        Box positions = riders.positions().grown(most.x, most.y);
        positions.top = std::max(positions.top, highest);
        positions.bottom += player_.pixel;
        if (positions.empty()) return;
        began_at_ = world_.covered(positions, world_.head_of(riders.body));
        for (const Length bounce : bounces) {
            BodySet carried = riders.within(positions);
            const bool is_riding = pick_up(world_, bounce, carried.body);
            then(carried, is_riding);
        }
    }

    template <class Then>
    void steer_one_way(BodySet set, const Footing& footing, Then&& then) {
        const Player& player = *footing.player;
        // A floor's node stands for any run-up on that floor.
        if (set.standing && !world_.zones.empty() && world_.abilities.keeps_speed)
            set.allow_speeds({-player.run, player.run});
        for (const Choice& choice : choices_.of_any_history(set.body, footing)) {
            const Intent& intent = choice.intent;
            const auto speeds = [&](Length vx, int direction) {
                return std::minmax({steer_across(player, vx, direction, intent), steer_across(player, vx, 0, intent)});
            };
            const Range across{speeds(set.body.vx, -1).first, speeds(set.vx_high, 1).second};
            if (intent.has_grip) bound_.grip = bound_.grip.united(set.positions());
            if (intent.forced_x || footing.in_zone) bound_.has_other_drive = true;

            // A wall may stop any of the bodies, so the range of speeds always holds 0.
            BodySet steered{choice.body, set.span_x, set.span_y};
            steered.body.vx = 0;
            steered.allow_speeds({kept_speed(world_, player, choice.body, across.low),
                                  kept_speed(world_, player, choice.body, across.high)});
            then(steered, footing, intent, across);
        }
    }

    // Nothing if the set's flight goes on as part of the same node.
    std::optional<Entry> entry_after(const BodySet& set, const Move& move) const {
        const bool left_flat_floor = began_standing_ && move.footing.grounded && !move.footing.on_ramp;
        switch (move.stop) {
        case Stop::landed: return set.body.climbing ? Entry::exact : Entry::standing;
        case Stop::bumped:
        case Stop::slipped: return set.span_y == 0 ? Entry::exact : Entry::widened;
        case Stop::boarded: return Entry::widened;
        case Stop::none: break;
        }
        if (set.body.climbing || is_overlong_) return Entry::widened;
        if (move.intent.launched) return left_flat_floor && !options_.widens_all_jumps ? Entry::exact : Entry::widened;
        if (joins_other_falls(world_, options_, set, move, near_)) return Entry::steady_fall;
        return std::nullopt;
    }

    void add_node_in_view(BodySet set, Entry entry) {
        set.mirror_if_flipped(player_);
        add_node(set, entry);
    }

    void add_node(BodySet set, Entry entry, Length push_y = 0) {
        set.standing = entry == Entry::standing;
        round_speeds(world_, options_, set);
        if (entry == Entry::exact || entry == Entry::standing || options_.grain == 0) return graph_.add(set, node_);
        const auto [positions, row_height] = cover_on_grid(player_, options_, set, entry, push_y);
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
    MoverBounds movers_;
    Choices choices_;

    Bound::NodeId node_ = 0;
    std::vector<BodySet> current_, in_flight_;
    bool is_overlong_ = false;

    // Of the set whose frame is being run.
    std::vector<Piece> near_;
    Box began_at_;
    bool began_standing_ = false;
    std::int64_t cost_ = 1;
};

}  // namespace

std::optional<Bound> sweep(const Task& task, const SweepOptions& options, Budget& budget) {
    // A block is solid until the sweep finds a way to break it. What was swept before that is swept again.
    for (std::vector<bool> may_be_broken(task.world.movers.size());;) {
        const std::vector<bool> before = may_be_broken;
        std::optional<Bound> bound = Sweep{task, options, may_be_broken, budget}.run();
        if (!bound || may_be_broken == before) return bound;
    }
}

}  // namespace tilec
