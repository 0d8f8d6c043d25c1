#pragma once

#include "level/player_settings.hpp"

namespace tilec {

// The game's own units, in which its lengths, speeds and times are given.
struct Units {
    double pixels = 1;      // In its unit of length.
    double per_second = 1;  // How many of its unit of time make a second.
    int fps = 60;

    // In pixels and seconds.
    constexpr double convert(double value, Quantity quantity) const {
        switch (quantity) {
        case Quantity::length: return value * pixels;
        case Quantity::speed: return value * pixels * per_second;
        case Quantity::acceleration: return value * pixels * per_second * per_second;
        case Quantity::time: return value / per_second;
        case Quantity::plain: break;
        }
        return value;
    }
};

}  // namespace tilec
