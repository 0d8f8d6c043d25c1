#pragma once

#include "base/names.hpp"
#include "picture/bitmap.hpp"

namespace tilec {

// A layer's blend mode, as the W3C's Compositing and Blending defines it.
enum class Blend : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};
template <>
inline constexpr auto names_of<Blend> = spellings("normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
                                                  "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
                                                  "exclusion");

// Lays `top`, multiplied by `tint`, on as many pixels at `bottom`.
void blend_row(std::span<const Pixel> top, Pixel* bottom, Colour tint, Blend blend);

}  // namespace tilec
