#include "picture/blend.hpp"

namespace tilec {
namespace {

constexpr Pixel tinted(Pixel pixel, Pixel tint) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {times(pixel.red, tint.red), times(pixel.green, tint.green), times(pixel.blue, tint.blue),
            times(pixel.alpha, tint.alpha)};
}

// One channel, from 0 to 1, where both pixels are opaque.
double mix(Blend blend, double top, double bottom) {
    switch (blend) {
    case Blend::multiply: return top * bottom;
    case Blend::screen: return top + bottom - top * bottom;
    case Blend::overlay: return mix(Blend::hard_light, bottom, top);
    case Blend::darken: return std::min(top, bottom);
    case Blend::lighten: return std::max(top, bottom);
    case Blend::colour_dodge: return bottom == 0 ? 0 : top == 1 ? 1 : std::min(1.0, bottom / (1 - top));
    case Blend::colour_burn: return 1 - mix(Blend::colour_dodge, 1 - top, 1 - bottom);
    case Blend::hard_light: return top <= 0.5 ? 2 * top * bottom : mix(Blend::screen, 2 * top - 1, bottom);
    case Blend::soft_light: {
        const double lifted = bottom <= 0.25 ? ((16 * bottom - 12) * bottom + 4) * bottom : std::sqrt(bottom);
        return bottom + (2 * top - 1) * (top <= 0.5 ? bottom * (1 - bottom) : lifted - bottom);
    }
    case Blend::difference: return std::abs(top - bottom);
    case Blend::exclusion: return top + bottom - 2 * top * bottom;
    default: return top;
    }
}

Pixel blended(Pixel top, Pixel bottom, Blend blend) {
    if (top.alpha == 0 || bottom.alpha == 0) return over(top, bottom);
    if (blend == Blend::add) {
        const auto sum = [](int a, int b) { return static_cast<std::uint8_t>(std::min(a + b, 255)); };
        return {sum(top.red, bottom.red), sum(top.green, bottom.green), sum(top.blue, bottom.blue),
                sum(top.alpha, bottom.alpha)};
    }
    // The top shows the mixed colour as far as there is something under it.
    const auto channel = [&](double a, double b) {
        const double mixed = mix(blend, a / top.alpha, b / bottom.alpha) * top.alpha;
        return static_cast<std::uint8_t>(std::lround(a + (mixed - a) * bottom.alpha / 255));
    };
    return over(
        {channel(top.red, bottom.red), channel(top.green, bottom.green), channel(top.blue, bottom.blue), top.alpha},
        bottom);
}

}  // namespace

void blend_row(std::span<const Pixel> top, Pixel* bottom, Colour tint, Blend blend) {
    const Pixel factor = to_pixel(tint);
    if (blend != Blend::normal) {
        for (std::size_t i = 0; i < top.size(); ++i) bottom[i] = blended(tinted(top[i], factor), bottom[i], blend);
    } else if (tint != rgb(0xffffff)) {
        for (std::size_t i = 0; i < top.size(); ++i) bottom[i] = over(tinted(top[i], factor), bottom[i]);
    } else {
        for (std::size_t i = 0; i < top.size(); ++i) bottom[i] = over(top[i], bottom[i]);
    }
}

}  // namespace tilec
