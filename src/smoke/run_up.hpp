#pragma once

#include "smoke/reach.hpp"

namespace tilec {

// Bounds the speed of a body that must build it up: it cannot have run from further than winning runs ever go.
class RunUp {
public:
    RunUp() = default;
    // From a Reach that touches a goal. Where something else can give the body speed or room, there is no bound.
    RunUp(const World& world, const Reach& reach);

    bool is_unlimited() const { return !limited_; }
    // The highest speed of a body at `x` or before it.
    Length rightwards(const Player& player, Length x) const {
        return bound(player, x - ground_.left, ground_.left - anywhere_.left);
    }
    Length leftwards(const Player& player, Length x) const {
        return bound(player, ground_.right - x, anywhere_.right - ground_.right);
    }

private:
    Length bound(const Player& player, Length on_ground, Length in_air) const;

    bool limited_ = false;
    Box ground_, anywhere_;
};

}  // namespace tilec
