#pragma once

#include "physics/steer.hpp"
#include "smoke/body_set.hpp"
#include "smoke/sweep.hpp"

// How a sweep trades precision for time. All of it only adds bodies, so a proof stays a proof.
namespace tilec {

// How a body set becomes a node of its own. Any choice is sound; they differ in precision and cost.
enum class Entry : std::uint8_t {
    exact,        // At one of few heights: off a flat floor, or under a ceiling.
    standing,     // On a floor.
    widened,      // At any height.
    steady_fall,  // At any height, at a speed of falling that stays the same.
};

// At a steady speed all falls are alike, so those that have come together can go on as one.
bool joins_other_falls(const World& world, const SweepOptions& options, const BodySet& set, const Move& move,
                       Pieces near);

// Nodes that differ only in their range of speeds would each be followed. So round_speeds forgets the speeds up to a
// run and rounds higher ones outwards, and restore_speeds puts back all that may have been forgotten.
void round_speeds(const World& world, const SweepOptions& options, BodySet& set);
void restore_speeds(const World& world, const SweepOptions& options, BodySet& set);

// The rows of a grid that cover a set. They may hold bodies inside solids; the next frame drops those.
struct GridCover {
    Box positions;
    Length row_height = 0;
};
GridCover cover_on_grid(const Player& player, const SweepOptions& options, const BodySet& set, Entry entry,
                        Length push_y);

}  // namespace tilec
