#pragma once

#include "smoke/bound.hpp"
#include "smoke/replay.hpp"

namespace tilec {

// How much room a route leaves for the ways in which real engines differ.
enum class Clearance : std::uint8_t {
    none,
    sturdy,    // It depends neither on which axis moves first, nor on contact of less than a pixel.
    generous,  // It also holds if a fall or a jump begins a frame late.
};

// What a route must avoid, apart from dying.
struct Care {
    Clearance clearance = Clearance::none;
    bool stays_inside = false;  // The body never goes round anything by the outside of the map.

    bool is_careless() const { return clearance == Clearance::none && !stays_inside; }
};

// Judges the frames of a route. Engines agree on what happens along a floor, wall or ceiling, and differ at its ends.
// So a frame is fragile if it passes close to a corner, or to a hazard.
class FrameJudge {
public:
    FrameJudge(const World& world, Care care) : world_{world}, care_{care}, surroundings_{world} {}

    bool allows(Body before, Body after, Buttons buttons, Fate fate);

private:
    struct Frame {
        const Body &before, &after;
        Buttons buttons;
        bool walks;
        Box way;  // The positions that it passes, with the clearance around them.
    };

    bool is_fragile(const Frame& frame, const Piece& piece, Pieces near) const;
    bool is_fragile_on_floor(const Frame& frame, const Piece& floor) const;
    bool is_fragile_at_corner(const Frame& frame, const Piece& piece, Offset outwards, Pieces near) const;

    const World& world_;
    Care care_;
    Surroundings surroundings_;
};

// Whether the replay wins, with every frame allowed.
bool wins_with(Care care, const Task& task, const Replay& replay);

}  // namespace tilec
