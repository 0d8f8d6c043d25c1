#pragma once

#include "smoke/bound.hpp"

namespace tilec {

// Limits the speed of a body that must build it up: it cannot have run from further than winning runs ever go.
// So the limit holds for winning runs only. It can prove that there is none, and says nothing else.
class RunUp {
public:
    // From a sweep. Nothing if the body needs no run-up, or if something else can give it speed or room.
    static std::optional<RunUp> within(const World& world, const Bound& bound);

    // The speeds across that a body at `positions` can have.
    Range speeds(const Player& player, const Box& positions) const;

private:
    Box ground_, anywhere_;
};

}  // namespace tilec
