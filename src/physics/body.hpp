#pragma once

#include "physics/box.hpp"

namespace tilec {

// The keys held during one frame, as bits.
using Keys = std::uint8_t;
namespace key {
inline constexpr Keys none = 0, left = 1, right = 2, up = 4, down = 8, jump = 16;
}

// All that one frame hands to the next. Fields of an ability that is off stay zero, so equal situations compare equal.
struct Body {
    Length x = 0, y = 0;  // The top-left corner.
    Length vx = 0, vy = 0;
    std::uint64_t gate_keys = 0;  // One bit for each key that has been touched.
    std::int32_t time = 0;        // In frames, for the moving platforms.
    std::int16_t coyote = 0;      // Frames left for a late jump.
    std::int16_t push = 0;        // Frames left of being pushed off a wall; negative is leftwards.
    std::uint8_t air_jumps = 0;   // Used since the last footing.
    bool jump_held = false;
    bool may_cut = false;  // Rising from a jump, faster than the cut speed.
    bool climbing = false;
    bool arriving = false;  // Teleported, and not yet clear of all teleports.

    friend constexpr bool operator==(const Body&, const Body&) = default;
};

}  // namespace tilec
