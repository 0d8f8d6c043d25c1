#pragma once

#include "base/disk.hpp"

#include <cstdint>
#include <span>

// Image files: PNG, JPEG, BMP, GIF, WebP and TGA, and the size of an SVG.
//
// `name` is the file's name or its format, such as "tga". A TGA has no signature, so only its name identifies it.
// Otherwise any file that a map names could pass for one, and its bytes would show in a picture.
namespace tilec {

struct ImageSize {
    int width = 0, height = 0;  // 0 if the format is unknown.
};

ImageSize measure_image(std::string_view bytes, std::string_view name);
// Reads no more of the file than it must.
ImageSize measure_image_file(const Disk& disk, const Path& path);

// Fills `rgba`, which has four bytes for each pixel of the measured size. False if the image is damaged or has another
// size. Memory is taken in proportion to `rgba`, whatever the file claims.
bool decode_rgba(std::string_view bytes, std::string_view name, std::span<std::uint8_t> rgba);

std::string encode_png(std::span<const std::uint8_t> rgba, ImageSize size);

}  // namespace tilec
