#pragma once

#include "physics/mover_rules.hpp"
#include "smoke/body_set.hpp"

namespace tilec {

// What a sweep knows about the movers around a body set. One whose state is known becomes an ordinary piece. Any
// other may be anywhere on its track, or nowhere. All boxes are in the view of the bodies.
class MoverBounds {
public:
    static constexpr std::int32_t any_time = -1;

    // A mover that the bodies may meet.
    struct Possible {
        const Mover* mover;
        Box area;
    };

    // The sweep counts time modulo `clock`, so it knows the state of each mover whose period divides that.
    // `may_be_broken` is by mover, and grows as the sweep finds ways to break blocks.
    MoverBounds(const World& world, std::int32_t clock, std::vector<bool>& may_be_broken)
        : world_{world}, clock_{clock}, may_be_broken_{may_be_broken} {}

    // Whether the time makes a difference to what is among `near`.
    bool needs_time(Pieces near) const;
    // Looks at the tracks among `near` for the frame that `body` begins, and adds the pieces that are certain.
    void survey(std::vector<Piece>& near, const Body& body);

    std::span<const Possible> floors() const { return floors_; }  // Those that can be landed on.
    std::span<const Possible> solids() const { return solids_; }  // The solid ones that are not certain.
    // A piece that is not certain, and may kill a body that covers part of `box`.
    bool may_kill(const Box& box) const;

    // Notes the blocks that this frame may break.
    void note_breaks(Pieces near, const Box& start, const Box& end, const Body& body, const Move& move);

private:
    bool is_known(const Mover& mover) const { return clock_ % mover.period() == 0; }

    const World& world_;
    std::int32_t clock_;
    std::vector<bool>& may_be_broken_;
    std::vector<Possible> floors_, solids_;
    std::vector<Box> dangers_;
};

// A clock for the movers nearest to `place`: the common period of as many as fit. It is 1 if none does.
std::int32_t clock_near(const World& world, const Box& place);

}  // namespace tilec
