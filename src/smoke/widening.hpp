#pragma once

#include "smoke/body_set.hpp"
#include "smoke/sweep.hpp"

// How a sweep trades precision for time. All of it only adds bodies, so a proof stays a proof.
namespace tilec {

// At top speed all falls are alike, so every few tiles those that have come together go on as one.
bool joins_other_falls(const World& world, const SweepOptions& options, const BodySet& set, Pieces near);

// Rounds the range of speeds outwards, or clears it where the sweep sets it anew for each node.
void round_speeds(const Player& player, const SweepOptions& options, BodySet& set);

// The rows of a grid that cover a set. They may hold bodies inside solids; the next frame drops those.
struct GridCover {
    Box positions;
    Length row_height = 0;
};

GridCover cover_on_grid(const Player& player, const SweepOptions& options, const BodySet& set, bool is_long_fall);

}  // namespace tilec
