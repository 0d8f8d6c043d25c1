#pragma once

#include "physics/steer.hpp"

// The rules for movers. Each takes boxes, so that the stepper can give it where things are, and the sweep all the
// places where they may be.
namespace tilec {

// The positions of a body that is over a mover, with its feet less than `gap` above it. `area` holds the mover.
inline Box positions_over(const World& world, const Mover& mover, const Box& area, Length gap) {
    const Box over = world.touching(area);
    const Length highest = area.top - world.player.height,
                 lowest = area.bottom - mover.patrol.height() - world.player.height;
    return {over.left, highest - gap + 1, over.right, lowest + 1};
}

// The gap within which a mover that goes `dy` down picks a body up: the body stands on it, or it rises past the feet.
inline Length boarding_gap(const Player& player, const Body& body, Length dy) {
    return std::max(body.vy >= 0 ? player.pixel : 0, std::min<Length>(body.vy, 0) - dy);
}

// The body has been picked up. Returns whether it rides, and so is grounded for this frame.
inline bool pick_up(const World& world, Length bounce, Body& body) {
    if (bounce > 0) throw_up(world.player, body, bounce);
    else stop(world.player, body, true);
    return bounce == 0;
}

// Whether a frame breaks the block at `block`. The body covered `start` as it began, and covers `end` now.
inline bool breaks(BreakBy how, const Box& block, const Box& start, const Box& end, const Body& body,
                   const Move& move) {
    switch (how) {
    case BreakBy::touch: return start.grown(1, 0).overlaps(block) || start.grown(0, 1).overlaps(block);
    case BreakBy::jump: return move.stop == Stop::bumped && end.moved(0, -1).overlaps(block);
    case BreakBy::dash: break;
    }
    return body.is_dashing() &&
           (end.moved(body.dash_x, 0).overlaps(block) || end.moved(0, body.dash_y).overlaps(block));
}

}  // namespace tilec
