#pragma once

#include <cstdint>

// What bounds the memory and time of a picture. docs/pictures.md lists them for users.
namespace tilec::limits {

// A larger picture is scaled down.
inline constexpr std::int64_t picture_pixels = 64 << 20;
inline constexpr std::int64_t picture_side = 30'000;
inline constexpr std::int64_t painted_pixels = std::int64_t{2} << 30;  // Counting each layer of paint.

// Flat colours stand in for the images past these.
inline constexpr std::int64_t image_pixels = 64 << 20;
inline constexpr std::int64_t image_pixels_in_map = 128 << 20;

}  // namespace tilec::limits
