#include "smoke/sweep.hpp"

#include "physics/steer.hpp"
#include "smoke/cloud_graph.hpp"
#include "smoke/widening.hpp"

#include <utility>

namespace tilec {
namespace {

// What becomes of a cloud after its frame.
enum class Sequel : std::uint8_t {
    coasts,    // Its flight goes on, as part of the same node.
    exact,     // A new node, at one of few heights: off a flat floor, or under a ceiling.
    standing,  // A new node, on a floor.
    widened,   // A new node, at any height.
    falling,   // A new node, at any height, in a long fall.
};

struct Range {
    Length low = 0, high = 0;
};

constexpr int work_per_node = 16;

// Each method is one phase of the frame in physics/frame.cpp, and hands its results to the next.
class Sweep {
public:
    Sweep(const World& world, const SweepOptions& options, Budget& budget)
        : world_{world}, player_{world.player}, options_{options}, budget_{budget}, reach_{world},
          graph_{world, reach_}, surroundings_{world} {}

    std::optional<Reach> run(const Body& start) {
        graph_.add({start}, 0);
        while (const auto next = graph_.next()) {
            node_ = next->first;
            budget_.spend(work_per_node);
            follow(next->second);
            if (budget_.exhausted()) return std::nullopt;
        }
        return std::move(reach_);
    }

private:
    void follow(Cloud first) {
        if (player_.has_momentum && (first.standing || options_.run_up.is_unlimited())) {
            first.body.vx = -options_.run_up.leftwards(player_, first.places().left);
            first.vx_high = options_.run_up.rightwards(player_, first.places().right);
        }
        // A floor's node has been spread over goals and coins that no frame has yet touched.
        if (first.standing)
            reach_.touch(world_, surroundings_.around(world_.covered(first.places()), first.body.gate_keys), node_,
                         first.places());
        coasting_.assign(1, first);
        while (!coasting_.empty() && !budget_.exhausted()) {
            current_.swap(coasting_);
            coasting_.clear();
            Box all = current_.front().places();
            for (const Cloud& cloud : current_) {
                reach_.trace(world_, node_, cloud.places());
                all = all.united(cloud.places());
            }
            const Pieces around = surroundings_.around(world_.covered(all), first.body.gate_keys);
            for (const Cloud& cloud : current_) begin_frame(cloud, around);
            merge(coasting_, options_.grain);
        }
    }

    void look_around(const Cloud& cloud, Pieces around) {
        const Box area = world_.covered(cloud.places()).grown(world_.reach_x, world_.reach_y);
        near_.clear();
        for (const Piece& piece : around)
            if (piece.box.overlaps(area)) near_.push_back(piece);
        // With the highest stair first, those under it need not be asked about, and do not cut the cloud.
        if (world_.has_ramps) std::ranges::stable_sort(near_, {}, [](const Piece& piece) { return piece.box.top; });
        cost_ = 1 + std::ssize(near_) / 8;
        budget_.spend(1 + std::ssize(around) / 16);
    }

    void begin_frame(Cloud cloud, Pieces around) {
        look_around(cloud, around);

        const bool riding = std::exchange(cloud.riding, false);
        if (!riding && !cloud.body.climbing) board(cloud);
        // Neighbouring parts often feel the same, and then go on as one.
        std::optional<std::pair<Cloud, Footing>> pending;
        for_each_case(
            riding ? carried(cloud) : cloud,
            [&](const Body& body, Probe& probe) { return feel(world_, near_, body, probe); },
            [&](const Cloud& part, Footing footing) {
                budget_.spend(cost_);
                footing.grounded = footing.grounded || riding;
                if (pending && pending->second == footing && pending->first.same_row(part) &&
                    pending->first.places().right == part.body.x) {
                    pending->first.span_x += part.span_x + 1;
                    return;
                }
                if (pending) steer(pending->first, pending->second);
                pending = {part, footing};
            });
        steer(pending->first, pending->second);
    }

    // The least and the most that any of the bodies moves across in this frame.
    Range steer_range(Cloud& cloud, const Intent& intent) const {
        const Length low =
            std::min(steer_across(player_, cloud.body.vx, -1, intent), steer_across(player_, cloud.body.vx, 0, intent));
        const Length high =
            std::max(steer_across(player_, cloud.vx_high, 1, intent), steer_across(player_, cloud.vx_high, 0, intent));
        // A wall may stop any of the bodies, so the range always holds 0.
        cloud.body.vx = player_.has_momentum ? std::min<Length>(low, 0) : 0;
        cloud.vx_high = player_.has_momentum ? std::max<Length>(high, 0) : 0;
        return {low, high};
    }

    // Time is left out: a moving platform may be anywhere on its track, or nowhere.
    template <class Then>
    void for_each_track(const Cloud& cloud, const Box& places, bool within_scoop, Then&& then) {
        for (const Piece& piece : world_.carriers.empty() ? Pieces{} : Pieces{near_}) {
            if (piece.kind != Piece::Kind::track) continue;
            Box on = world_.touching(piece.box);
            on.top = piece.box.top - player_.height -
                     (within_scoop ? std::max(player_.pixel, world_.carriers[piece.index].stride().y) : 0);
            on.bottom = piece.box.bottom - player_.height;
            if (!on.overlaps(places)) continue;
            Cloud rider = cloud.within(on.intersected(places));
            stop(player_, rider.body, true);
            rider.standing = false;
            rider.riding = !rider.body.climbing;
            then(rider);
        }
    }

    void board(const Cloud& cloud) {
        for_each_track(cloud, cloud.places(), true, [&](const Cloud& rider) { add_node(rider, Sequel::widened); });
    }

    Cloud carried(const Cloud& cloud) const {
        Carrier::Corner most;
        for (const Piece& piece : near_) {
            if (piece.kind != Piece::Kind::track) continue;
            const Carrier::Corner stride = world_.carriers[piece.index].stride();
            most = {std::max(most.x, stride.x), std::max(most.y, stride.y)};
        }
        Box places = cloud.places().grown(most.x, most.y);
        places.bottom += player_.pixel;
        return cloud.within(places);
    }

    // Whether J was already down is forgotten, so both cases are tried.
    void steer(const Cloud& cloud, const Footing& footing) {
        if (footing.buried) return;

        const bool heeds_jump = footing != Footing{} || cloud.body.may_cut || cloud.body.coyote > 0 ||
                                cloud.body.air_jumps < player_.air_jumps;
        const bool heeds_arrows = footing.on_ladder || footing.ladder_below ||
                                  (player_.drop_through && cloud.body.vy + player_.gravity > 0 && !near_.empty());
        tried_.clear();
        for (const Keys arrows : {key::none, key::down, key::up}) {
            try_keys(cloud, footing, arrows, false);
            if (heeds_jump) try_keys(cloud, footing, arrows | key::jump, false);
            if (cloud.body.may_cut) try_keys(cloud, footing, arrows | key::jump, true);
            if (!heeds_arrows) break;
        }
    }

    void try_keys(Cloud cloud, const Footing& footing, Keys keys, bool jump_held) {
        const bool off_flat_floor =
            footing.grounded && !footing.on_ramp && cloud.standing && !options_.widens_all_jumps;
        cloud.standing = false;
        cloud.body.jump_held = jump_held;
        const Intent intent = steer_vertically(player_, cloud.body, keys, footing);
        cloud.body.jump_held = false;
        if (std::ranges::count(tried_, std::pair{cloud.body, intent}) > 0) return;
        tried_.emplace_back(cloud.body, intent);
        const Sequel sequel = cloud.body.climbing ? Sequel::widened
                              : !intent.launched  ? Sequel::coasts
                              : off_flat_floor    ? Sequel::exact
                                                  : Sequel::widened;
        const Range dx = steer_range(cloud, intent);
        if (intent.walking && std::ranges::count(near_, Piece::Top::ramp, &Piece::top) > 0 && world_.has_ramps)
            walk_slopes(cloud, footing, intent, dx);
        else move_across(cloud, dx, [&](const Cloud& moved) { fall(moved, intent.through, sequel); });
    }

    // Bodies keep their order as they slide, so the two ends of each row decide where all of them get to.
    template <class Then>
    void move_across(const Cloud& cloud, Range dx, Then&& then) {
        Cloud left_end = cloud;
        left_end.span_x = 0;
        const auto slide_ends = [&](Body& body, Probe& probe) {
            Body right_end = body;
            right_end.x += cloud.span_x;
            slide(world_, near_, body, dx.low, probe);
            slide(world_, near_, right_end, dx.high, probe);
            return right_end.x;
        };
        for_each_case(left_end, slide_ends, [&](Cloud part, Length right) {
            part.span_x = right - part.body.x;
            then(part);
        });
    }

    void walk_slopes(const Cloud& cloud, const Footing& footing, const Intent& intent, Range dx) {
        for (const int direction : {-1, 0, 1}) {
            const Range one_way{direction < 0 ? std::min<Length>(dx.low, 0) : 0,
                                direction > 0 ? std::max<Length>(dx.high, 0) : 0};
            const auto up = [&](Body& body, Probe& probe) {
                return step_up(world_, near_, body, direction, footing.on_ramp, probe);
            };
            for_each_case(cloud, up, [&](Cloud raised, bool stepped) {
                if (stepped) raised.span_y = 0;
                const auto down = [&](Body& body, Probe& probe) {
                    return step_down(world_, near_, body, stepped || footing.on_ramp, intent.through, probe);
                };
                move_across(raised, one_way, [&](const Cloud& moved) {
                    for_each_case(moved, down, [&](Cloud lowered, bool found) {
                        if (found) lowered.span_y = 0;
                        fall(lowered, intent.through, Sequel::coasts);
                    });
                });
            });
        }
    }

    void fall(const Cloud& cloud, bool through, Sequel sequel) {
        const Length dy = cloud.body.vy;
        if (dy > 0 && !through) {
            const Box way = cloud.places().united(cloud.places().moved(0, dy));
            for_each_track(cloud, way, false, [&](const Cloud& rider) { end_frame(rider, Sequel::widened); });
        }
        const auto move = [&](Body& body, Probe& probe) { return shift(world_, near_, body, dy, through, probe); };
        for_each_case(cloud, move, [&](Cloud part, const Piece* piece) {
            if (!piece) return end_frame(part, sequel);
            part.span_y = 0;
            const bool lands = dy > 0 && piece->top != Piece::Top::steep;
            stop(player_, part.body, lands);
            end_frame(part, lands && !part.body.climbing ? Sequel::standing : Sequel::exact);
        });
    }

    void end_frame(const Cloud& cloud, Sequel sequel) {
        const auto overlap = [&](const Body& body, Probe& probe) { return touch(world_, near_, body, probe); };
        for_each_case(cloud, overlap, [&](Cloud part, const Touch& touched) {
            budget_.spend(cost_);
            if (touched.dead) {
                reach_.nodes[node_].dies = true;
                return;
            }
            reach_.touch(world_, near_, node_, part.places());
            const bool found_key = (touched.gate_keys & ~part.body.gate_keys) != 0;
            react(world_, part.body, touched);
            if (touched.teleport != Touch::no_teleport) return add_node({part.body}, Sequel::exact);
            if (touched.spring > 0) part.riding = false;
            if (touched.spring > 0 || (found_key && sequel == Sequel::coasts)) add_node(part, Sequel::widened);
            else if (sequel != Sequel::coasts) add_node(part, sequel);
            else if (joins_other_falls(world_, options_, part, near_)) add_node(part, Sequel::falling);
            else coasting_.push_back(part);
        });
    }

    void add_node(Cloud cloud, Sequel sequel) {
        cloud.standing = sequel == Sequel::standing;
        round_speeds(player_, options_, cloud);
        if (sequel < Sequel::widened || options_.grain == 0) return graph_.add(cloud, node_);
        const auto [places, row_height] = cover_on_grid(player_, options_, cloud, sequel == Sequel::falling);
        for (Length top = places.top; top < places.bottom; top += row_height) {
            budget_.spend(1);
            graph_.add(cloud.within({places.left, top, places.right, top + row_height}), node_);
        }
    }

    const World& world_;
    const Player& player_;
    const SweepOptions& options_;
    Budget& budget_;
    Reach reach_;
    CloudGraph graph_;
    Surroundings surroundings_;

    Reach::NodeId node_ = 0;
    std::vector<Cloud> current_, coasting_;
    std::vector<Piece> near_;
    std::int64_t cost_ = 1;
    std::vector<std::pair<Body, Intent>> tried_;
};

}  // namespace

std::optional<Reach> sweep(const World& world, const Body& start, const SweepOptions& options, Budget& budget) {
    return Sweep{world, options, budget}.run(start);
}

}  // namespace tilec
