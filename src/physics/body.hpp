#pragma once

#include "physics/box.hpp"
#include "physics/buttons.hpp"

namespace tilec {

// One bit for each key to a gate.
using KeySet = std::uint64_t;
inline constexpr KeySet every_key = ~KeySet{0};

constexpr KeySet key_bit(std::size_t key) {
    return KeySet{1} << key;
}

// All that one frame hands to the next. Fields of an ability that is off stay zero, so equal situations compare equal.
struct Body {
    Length x = 0, y = 0;  // The top-left corner.
    Length vx = 0, vy = 0;
    KeySet keys = 0;             // Those that it has touched.
    std::int32_t time = 0;       // In frames, for the moving platforms.
    std::int16_t coyote = 0;     // Frames left for a late jump.
    std::int16_t push = 0;       // Frames left of being pushed off a wall; negative is leftwards.
    std::uint8_t air_jumps = 0;  // Used since the last footing.
    Buttons held = 0;            // Of the buttons that must be newly pressed to act, those down in the last frame.
    bool may_cut = false;        // Rising from a jump, faster than the cut speed.
    bool climbing = false;
    bool arriving = false;  // Teleported, and not yet clear of all teleports.

    constexpr Box position() const { return {x, y, x + 1, y + 1}; }

    friend constexpr bool operator==(const Body&, const Body&) = default;
};

}  // namespace tilec
