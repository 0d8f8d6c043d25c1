#pragma once

#include "physics/box.hpp"
#include "physics/buttons.hpp"

#include <array>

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
    KeySet keys = 0;           // Those that it has touched.
    std::uint32_t broken = 0;  // The blocks that it has broken; see BrokenBlocks.
    std::int32_t time = 0;     // In frames, for the movers.

    // The frames that are left.
    std::int16_t coyote = 0;  // For a late jump.
    std::int16_t push = 0;    // Of being pushed off a wall; negative is leftwards.
    std::int16_t hold = 0;    // Of rising without gravity.
    std::int16_t dash = 0;

    std::int8_t dash_x = 0, dash_y = 0;      // The direction, until the frame after the dash's last.
    std::uint8_t air_jumps = 0, dashes = 0;  // Used since the last footing.
    Buttons held = 0;                        // Of the buttons that must be newly pressed, those down in the last frame.
    bool may_cut = false;                    // Rising from a jump, faster than the cut speed.
    bool climbing = false;                   // Or swimming.
    bool crouching = false;
    bool flipped = false;  // Gravity pulls it up, and a positive `vy` is upwards.
    bool runs_left = false;
    bool arriving = false;                  // Teleported, and not yet clear of all teleports.
    std::array<std::uint8_t, 5> padding{};  // Named, so that equal bodies are equal bytes and can be hashed as such.

    constexpr bool is_dashing() const { return dash_x != 0 || dash_y != 0; }
    constexpr int facing() const { return runs_left ? -1 : 1; }
    constexpr Box position() const { return {x, y, x + 1, y + 1}; }

    friend constexpr bool operator==(const Body&, const Body&) = default;
};

}  // namespace tilec
