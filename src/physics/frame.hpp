#pragma once

#include "physics/steer.hpp"

namespace tilec {

// How a frame's move up or down ended.
enum class Stop : std::uint8_t { none, bumped, landed, boarded };

// What has happened so far in a frame.
struct Move {
    Footing footing;
    Intent intent;
    Stop stop = Stop::none;
};

// The order of a platformer's frame, as docs/physics.md states it. It is written once for two drivers: the stepper
// moves one real body, and the sweep moves a rectangle of bodies with all inputs at once. A driver has:
//
//   Bodies                        what it moves; its member `body` is the one that the phases are run on
//   split(bodies, phase, then)    runs `phase(body, probe)`; calls `then(part, result)` for each part that goes one way
//   classify(bodies, phase, then) the same for a phase that does not move the body
//   carry(bodies, then)           moves them with moving platforms; `then(bodies, is_riding)`
//   steer(bodies, footing, then)  applies the buttons; `then(bodies, intent, dx)`, where dx is a Range
//   move_across(bodies, dx, then) `then(bodies)` for those that live
//   board(bodies, then)           for falling bodies: returns how far they fall before a moving platform surely stops
//                                 them, and calls `then(riders)` for those that one may stop
//   die(killer), finish(bodies, move, touch)   the two ends of a frame
template <class Driver>
class PlatformerFrame {
public:
    using Bodies = typename Driver::Bodies;

    PlatformerFrame(const World& world, const Platformer& platformer, Pieces near, Driver& driver)
        : world_{world}, platformer_{platformer}, near_{near}, driver_{driver} {}

    void run(Bodies& bodies) {
        begin(bodies, [&](Bodies& part, const Footing& footing) {
            driver_.steer(part, footing, [&](Bodies& steered, const Intent& intent, Range dx) {
                const Move move{footing, intent};
                if (intent.walking && is_near_ramp()) walk_slopes(steered, move, dx);
                else driver_.move_across(steered, dx, [&](Bodies& moved) { fall(moved, move); });
            });
        });
    }

    // The part of the frame that comes before the buttons are read.
    template <class Then>
    void begin(Bodies& bodies, Then&& then) {
        const auto phase = [&](const Body& body, Probe& probe) { return feel(world_, near_, body, probe); };
        driver_.carry(bodies, [&](Bodies& carried, bool is_riding) {
            driver_.classify(carried, phase, [&](Bodies& part, Footing footing) {
                footing.grounded = footing.grounded || is_riding;
                if (footing.killer) driver_.die(*footing.killer);
                else if (!footing.buried) then(part, footing);
            });
        });
    }

private:
    bool is_near_ramp() const {
        return platformer_.has_ramps && std::ranges::find(near_, Surface::ramp, &Piece::surface) != near_.end();
    }

    void walk_slopes(const Bodies& bodies, const Move& move, Range dx) {
        if (dx.low < 0) walk_slope(bodies, move, {dx.low, std::min<Length>(dx.high, -1)}, -1);
        if (dx.low <= 0 && dx.high >= 0) walk_slope(bodies, move, {}, 0);
        if (dx.high > 0) walk_slope(bodies, move, {std::max<Length>(dx.low, 1), dx.high}, 1);
    }

    void walk_slope(Bodies bodies, const Move& move, Range dx, int direction) {
        const bool on_ramp = move.footing.on_ramp;
        const auto up = [&](Body& body, Probe& probe) {
            return step_up(world_, near_, body, direction, on_ramp, probe);
        };
        driver_.split(bodies, up, [&](Bodies& raised, const StepUp& step) {
            if (step.killer) return driver_.die(*step.killer);
            const auto down = [&](Body& body, Probe& probe) {
                return step_down(world_, near_, body, step.rose || on_ramp, move.intent.through, probe);
            };
            driver_.move_across(raised, dx, [&](Bodies& moved) {
                driver_.split(moved, down, [&](Bodies& lowered, bool) { fall(lowered, move); });
            });
        });
    }

    void fall(Bodies& bodies, const Move& move) {
        const Length vy = bodies.body.vy;
        const auto stop_and_end = [&](Bodies& part, Stop how) {
            if (how != Stop::none) stop(world_.player, part.body, how != Stop::bumped);
            end(part, {move.footing, move.intent, how});
        };
        const bool may_board = vy > 0 && !move.intent.through && !world_.carriers.empty();
        const Length dy =
            may_board ? driver_.board(bodies, [&](Bodies& riders) { stop_and_end(riders, Stop::boarded); }) : vy;
        const auto phase = [&](Body& body, Probe& probe) {
            return move_y(world_, near_, body, dy, move.intent.through, probe);
        };
        driver_.split(bodies, phase, [&](Bodies& part, const Piece* piece) {
            if (!piece) stop_and_end(part, dy == vy ? Stop::none : Stop::boarded);
            else if (piece->kills()) driver_.die(*piece);
            else stop_and_end(part, dy > 0 && piece->surface != Surface::steep ? Stop::landed : Stop::bumped);
        });
    }

    void end(Bodies& bodies, const Move& move) {
        const auto phase = [&](const Body& body, Probe& probe) { return touch(world_, near_, body, probe); };
        driver_.classify(bodies, phase, [&](Bodies& part, const Touch& touched) {
            if (touched.killer) driver_.die(*touched.killer);
            else driver_.finish(part, move, touched);
        });
    }

    const World& world_;
    const Platformer& platformer_;
    Pieces near_;
    Driver& driver_;
};

}  // namespace tilec
