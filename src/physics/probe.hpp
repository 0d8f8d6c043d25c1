#pragma once

#include "physics/body.hpp"

namespace tilec {

// The phases of a frame ask where the body is only through a probe. Beside each answer it notes how far right and
// down the body could be without changing any answer so far. The proof in src/smoke uses that to run the very same
// phases on whole rectangles of bodies; for one body the notes are never read, and the compiler drops them.
struct Probe {
    Length slack_x = 0, slack_y = 0;
    bool is_level = false;

    // `moving` is a coordinate of the body, and `fixed` one of the world.
    constexpr bool left_of(Length moving, Length fixed) { return less(moving, fixed, slack_x); }
    constexpr bool above(Length moving, Length fixed) { return less(moving, fixed, slack_y); }

    constexpr bool overlaps_across(const Box& body, const Box& fixed) {
        return left_of(body.left, fixed.right) && !left_of(body.right, fixed.left + 1);
    }
    constexpr bool overlaps_down(const Box& body, const Box& fixed) {
        return above(body.top, fixed.bottom) && !above(body.bottom, fixed.top + 1);
    }
    // What no body of the rectangle can meet is ruled out first, so that it does not split the rectangle for nothing.
    constexpr bool may_meet(const Box& body, const Box& fixed) const {
        return Box{body.left, body.top, body.right + slack_x, body.bottom + slack_y}.overlaps(fixed);
    }
    constexpr bool overlaps(const Box& body, const Box& fixed) {
        return may_meet(body, fixed) && overlaps_across(body, fixed) && overlaps_down(body, fixed);
    }

    // Puts the body at a height of the world. All the bodies of the rectangle then end up at that same height.
    constexpr void put_at(Body& body, Length y) {
        body.y = y;
        is_level = true;
    }

private:
    static constexpr bool less(Length moving, Length fixed, Length& slack) {
        if (moving >= fixed) return false;
        slack = std::min(slack, fixed - moving - 1);
        return true;
    }
};

}  // namespace tilec
