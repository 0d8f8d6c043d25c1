#pragma once

#include <cstdint>

// What bounds the memory and time of a picture. docs/pictures.md lists them for users.
namespace tilec::limits {

// A larger picture is scaled down.
inline constexpr std::int64_t picture_pixels = 64 << 20;
inline constexpr std::int64_t annotated_pixels = 32 << 20;  // Of the map within an annotated picture.
inline constexpr std::int64_t picture_side = 30'000;
inline constexpr std::int64_t painted_pixels = std::int64_t{2} << 30;  // Including those that are painted over.

// Flat colours stand in for the images past these.
inline constexpr std::int64_t image_pixels = 64 << 20;
inline constexpr std::int64_t image_pixels_in_map = 128 << 20;

// Past these, the page has one picture for each layer of a map instead of its tiles.
inline constexpr std::int64_t page_sprites = 400'000;
inline constexpr std::int64_t page_images = 10'000;
inline constexpr std::int64_t page_pixels = 32 << 20;

}  // namespace tilec::limits
