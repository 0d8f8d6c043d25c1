#pragma once

#include <cstdint>

namespace tilec {

// The buttons that are down during one frame, as bits.
using Buttons = std::uint8_t;

namespace button {
inline constexpr Buttons none = 0, left = 1, right = 2, up = 4, down = 8, jump = 16, dash = 32;
}

// -1, 0 or 1; opposite buttons cancel.
constexpr int axis(Buttons buttons, Buttons negative, Buttons positive) {
    return ((buttons & positive) != 0 ? 1 : 0) - ((buttons & negative) != 0 ? 1 : 0);
}

// Answers questions about the buttons, and notes which were asked about. A button that was not asked about cannot have
// changed the result, so the searches need to try only the others.
class Controller {
public:
    // The low byte is this frame's buttons, and the high byte those of the frame before.
    using Bits = std::uint16_t;
    static constexpr Bits before(Buttons buttons) { return static_cast<Bits>(buttons << 8); }

    constexpr explicit Controller(Bits down) : down_{down} {}

    constexpr Buttons down_among(Buttons buttons) { return static_cast<Buttons>(ask(buttons)); }
    constexpr bool is_down(Buttons one) { return ask(one) != 0; }
    constexpr bool is_newly_pressed(Buttons one) { return is_down(one) && ask(before(one)) == 0; }
    constexpr int axis(Buttons negative, Buttons positive) {
        return tilec::axis(down_among(negative | positive), negative, positive);
    }

    constexpr Bits asked() const { return asked_; }

private:
    constexpr Bits ask(Bits bits) {
        asked_ |= bits;
        return down_ & bits;
    }

    Bits down_, asked_ = 0;
};

}  // namespace tilec
