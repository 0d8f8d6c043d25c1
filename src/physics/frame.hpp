#pragma once

#include "physics/steer.hpp"

namespace tilec {

// The order of a platformer's frame, as docs/physics.md states it. It is written once for two drivers: the stepper
// moves one real body, and the sweep moves a rectangle of bodies with all buttons at once. A driver has:
//
//   Bodies                        what it moves; its member `body` is the one that the phases are run on
//   near()                        the pieces around them
//   split(bodies, phase, then)    runs `phase(body, probe)`; calls `then(part, result)` for each part that goes one way
//   classify(bodies, phase, then) the same for a phase that does not move the body
//   carry(bodies, then)           advances the movers, and the bodies with them; `then(bodies, is_riding)`
//   steer(bodies, footing, then)  applies the buttons; `then(bodies, footing, intent, range of their speeds across)`
//   move_across(bodies, dx, then) `then(bodies)` for those that live
//   meet_movers(bodies, dy, move, then)   returns how much of `dy` they go before a mover surely stops them, and calls
//                                 `then(bodies, stop)` for those that one may stop
//   may_be_obstructed()           whether a solid mover may be in their way that is not among near()
//   die(killer), finish(bodies, move, touch)   the two ends of a frame
template <class Driver>
class PlatformerFrame {
public:
    using Bodies = typename Driver::Bodies;

    PlatformerFrame(const World& world, const Platformer& platformer, Driver& driver)
        : world_{world}, platformer_{platformer}, driver_{driver} {}

    void run(Bodies& bodies) {
        begin(bodies, [&](Bodies& part, const Footing& felt) {
            driver_.steer(part, felt, [&](Bodies& steered, const Footing& footing, const Intent& intent, Range speeds) {
                const Move move{footing, intent};
                const Range dx{speeds.low + footing.push.x, speeds.high + footing.push.x};
                if (intent.walking && footing.push.y >= 0 && is_near_ramp()) walk_slopes(steered, move, dx);
                else driver_.move_across(steered, dx, [&](Bodies& moved) { fall(moved, move); });
            });
        });
    }

    // The part of the frame that comes before the buttons are read.
    template <class Then>
    void begin(Bodies& bodies, Then&& then) {
        const auto phase = [&](const Body& body, Probe& probe) { return feel(world_, driver_.near(), body, probe); };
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
        const Pieces near = driver_.near();
        return platformer_.has_ramps && std::ranges::find(near, Surface::ramp, &Piece::surface) != near.end();
    }

    void walk_slopes(const Bodies& bodies, const Move& move, Range dx) {
        if (dx.low < 0) walk_slope(bodies, move, {dx.low, std::min<Length>(dx.high, -1)}, -1);
        if (dx.high > 0) walk_slope(bodies, move, {std::max<Length>(dx.low, 1), dx.high}, 1);
        if ((dx.low <= 0 && dx.high >= 0) || driver_.may_be_obstructed()) walk_slope(bodies, move, {}, 0);
    }

    void walk_slope(Bodies bodies, const Move& move, Range dx, int direction) {
        const Walk walk{direction, stride_of(move), move.footing.on_ramp, move.intent.through};
        const auto up = [&](Body& body, Probe& probe) { return step_up(world_, driver_.near(), body, walk, probe); };
        driver_.split(bodies, up, [&](Bodies& raised, const StepUp& step) {
            if (step.killer) return driver_.die(*step.killer);
            if (step.is_obstructed) return walk_slope(raised, move, {}, 0);
            const auto down = [&](Body& body, Probe& probe) {
                return step_down(world_, driver_.near(), body, walk, step.rose, probe);
            };
            driver_.move_across(raised, dx, [&](Bodies& moved) {
                driver_.split(moved, down, [&](Bodies& lowered, bool) { fall(lowered, move); });
            });
        });
    }

    void fall(Bodies& bodies, const Move& move) {
        const Length wanted = bodies.body.vy + move.footing.push.y;
        const auto stop_and_end = [&](Bodies& part, Stop how) {
            if (how != Stop::none) stop(world_.player, part.body, how == Stop::landed || how == Stop::boarded);
            end(part, {move.footing, move.intent, how});
        };
        const Length dy = world_.movers.empty() ? wanted : driver_.meet_movers(bodies, wanted, move, stop_and_end);
        const auto phase = [&](Body& body, Probe& probe) {
            return move_y(world_, driver_.near(), body, dy, move.intent.through, probe);
        };
        driver_.split(bodies, phase, [&](Bodies& part, const Piece* piece) {
            if (!piece) stop_and_end(part, dy == wanted ? Stop::none : Stop::boarded);
            else if (piece->kills()) driver_.die(*piece);
            else if (dy < 0) stop_and_end(part, Stop::bumped);
            else stop_and_end(part, piece->surface == Surface::steep ? Stop::slipped : Stop::landed);
        });
    }

    void end(Bodies& bodies, const Move& move) {
        const auto phase = [&](const Body& body, Probe& probe) { return touch(world_, driver_.near(), body, probe); };
        driver_.classify(bodies, phase, [&](Bodies& part, const Touch& touched) {
            if (touched.killer) driver_.die(*touched.killer);
            else driver_.finish(part, move, touched);
        });
    }

    const World& world_;
    const Platformer& platformer_;
    Driver& driver_;
};

}  // namespace tilec
