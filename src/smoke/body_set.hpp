#pragma once

#include "physics/probe.hpp"
#include "physics/world.hpp"

namespace tilec {

// Many bodies at once: alike, but anywhere in a rectangle and at any speed across within a range.
struct BodySet {
    Body body;                      // The one at the top left, with the lowest vx.
    Length span_x = 0, span_y = 0;  // How much further right and down the others may be.
    Length vx_high = 0;
    bool standing = false;  // It has just come down on a floor.
    bool riding = false;    // A mover picks it up in the next frame.

    Box positions() const { return {body.x, body.y, body.x + span_x + 1, body.y + span_y + 1}; }

    BodySet within(const Box& box) const {
        BodySet part = *this;
        part.body.x = box.left;
        part.body.y = box.top;
        part.span_x = box.width() - 1;
        part.span_y = box.height() - 1;
        return part;
    }

    void allow_speeds(Range speeds) {
        body.vx = std::min(body.vx, speeds.low);
        vx_high = std::max(vx_high, speeds.high);
    }

    void mirror_if_flipped(const Player& player) { tilec::mirror_if_flipped(body, player.height + span_y); }

    // Those of the bodies that are at `box`, if any.
    std::optional<BodySet> among(const Box& box) const {
        if (!box.overlaps(positions())) return std::nullopt;
        return within(box.intersected(positions()));
    }

    // Alike in everything but position.
    bool same_motion(const BodySet& other) const {
        Body moved = other.body;
        moved.x = body.x;
        moved.y = body.y;
        return moved == body && vx_high == other.vx_high && standing == other.standing && riding == other.riding;
    }
    // Alike in everything but x.
    bool same_row(const BodySet& other) const {
        return body.y == other.body.y && span_y == other.span_y && same_motion(other);
    }
};

// Joins sets that move alike and touch. If many are left, it joins those within `grain` of each other too;
// with `has_many_flights`, however tall they are.
void merge(std::vector<BodySet>& sets, Length grain, bool has_many_flights);

// Splits a set into rectangles on each of which a phase of the frame goes the same way. It runs `phase(body, probe)` on
// a copy of each one's top-left body, and calls `then(part, result)` with that body in the part.
template <class Phase, class Then>
void for_each_case(const BodySet& set, Phase&& phase, Then&& then) {
    BodySet rest = set;
    while (true) {
        BodySet part = rest;
        Probe probe{rest.span_x, rest.span_y};
        const auto result = phase(part.body, probe);
        // The column is finished first: splits across come from small things, and should not run through the whole set.
        if (probe.slack_y < rest.span_y) {
            BodySet column = rest;
            column.span_x = probe.slack_x;
            column.body.y += probe.slack_y + 1;
            column.span_y -= probe.slack_y + 1;
            for_each_case(column, phase, then);
        }
        part.span_x = probe.slack_x;
        part.span_y = probe.is_level ? 0 : probe.slack_y;
        then(part, result);
        if (probe.slack_x == rest.span_x) return;
        rest.body.x += probe.slack_x + 1;
        rest.span_x -= probe.slack_x + 1;
    }
}

}  // namespace tilec
