#pragma once

#include "base/finding.hpp"
#include "picture/bitmap.hpp"

// The colours of annotated pictures. web/page.css has the same for the frame of the page.
namespace tilec::palette {

inline constexpr Colour background = rgb(0x12161d), map_background = rgb(0x1d2430), text = rgb(0xe8ecf2),
                        faint_text = rgb(0x96a1b3);
inline constexpr Colour good = rgb(0x4ade80), warning = rgb(0xfbbf24), error = rgb(0xff6b6b), note = rgb(0x7cc4ff);

constexpr Colour of(Severity severity) {
    switch (severity) {
    case Severity::error: return error;
    case Severity::warning: return warning;
    case Severity::note: return note;
    default: return good;
    }
}

constexpr Colour with_alpha(Colour colour, std::uint8_t alpha) {
    return {colour.red, colour.green, colour.blue, alpha};
}

}  // namespace tilec::palette
