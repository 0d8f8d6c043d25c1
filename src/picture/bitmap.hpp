#pragma once

#include "map/colour.hpp"
#include "map/plane.hpp"

#include <bit>
#include <cmath>
#include <vector>

namespace tilec {

// A colour whose channels are already multiplied by its alpha.
struct Pixel {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 0;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

// Each channel times `amount` / 255, rounded. It works on two channels at once.
constexpr Pixel faded(Pixel pixel, std::uint8_t amount) {
    constexpr std::uint32_t lanes = 0x00ff00ff, half = 0x00800080;
    const auto scale = [amount](std::uint32_t pair) {
        const std::uint32_t product = (pair & lanes) * amount + half;
        return ((product + ((product >> 8) & lanes)) >> 8) & lanes;
    };
    const auto bits = std::bit_cast<std::uint32_t>(pixel);
    return std::bit_cast<Pixel>(scale(bits) | scale(bits >> 8) << 8);
}

constexpr Pixel over(Pixel top, Pixel bottom) {
    return std::bit_cast<Pixel>(std::bit_cast<std::uint32_t>(top) +
                                std::bit_cast<std::uint32_t>(faded(bottom, 255 - top.alpha)));
}

constexpr Pixel to_pixel(Colour colour) {
    return faded({colour.red, colour.green, colour.blue, 255}, colour.alpha);
}

constexpr Colour to_colour(Pixel pixel) {
    if (pixel.alpha == 0 || pixel.alpha == 255) return {pixel.red, pixel.green, pixel.blue, pixel.alpha};
    const auto restore = [pixel](int channel) {
        return static_cast<std::uint8_t>((channel * 255 + pixel.alpha / 2) / pixel.alpha);
    };
    return {restore(pixel.red), restore(pixel.green), restore(pixel.blue), pixel.alpha};
}

// From 0xRRGGBB.
constexpr Colour rgb(std::uint32_t bits, std::uint8_t alpha = 255) {
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits), alpha};
}

struct Bitmap {
    int width = 0, height = 0;
    std::vector<Pixel> pixels;  // Top row first.

    Bitmap() = default;
    Bitmap(int columns, int rows, Pixel fill = {})
        : width{columns}, height{rows}, pixels(static_cast<std::size_t>(area().count()), fill) {}

    CellRect area() const { return {0, 0, width, height}; }
    Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

// The pixels of `clip` that `box` touches.
inline CellRect pixels_touched(const Rect& box, const CellRect& clip) {
    // Written so that a coordinate that is not a number gives no pixels.
    const auto within = [](double value, int low, int high) {
        return value > low ? std::min<double>(value, high) : low;
    };
    const auto left = static_cast<int>(within(box.x, clip.x, clip.right()));
    const auto top = static_cast<int>(within(box.y, clip.y, clip.bottom()));
    return {left, top, static_cast<int>(within(std::ceil(box.right()), clip.x, clip.right())) - left,
            static_cast<int>(within(std::ceil(box.bottom()), clip.y, clip.bottom())) - top};
}

}  // namespace tilec
