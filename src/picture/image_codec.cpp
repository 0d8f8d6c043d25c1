#include "picture/image_codec.hpp"

#include "base/image_codec.hpp"

#include <bit>

namespace tilec {
namespace {

std::span<std::uint8_t> bytes_of(Bitmap& bitmap) {
    return {reinterpret_cast<std::uint8_t*>(bitmap.pixels.data()), bitmap.pixels.size() * sizeof(Pixel)};
}

}  // namespace

std::optional<Bitmap> decode_image(std::string_view bytes, std::int64_t most_pixels, std::optional<Colour> transparent,
                                   std::string_view name) {
    const ImageSize size = measure_image(bytes, name);
    if (std::int64_t{size.width} * size.height > most_pixels) return std::nullopt;
    Bitmap bitmap{size.width, size.height};
    if (!decode_rgba(bytes, name, bytes_of(bitmap))) return std::nullopt;
    for (Pixel& pixel : bitmap.pixels) {
        const auto colour = std::bit_cast<Colour>(pixel);
        pixel = colour == transparent ? Pixel{} : to_pixel(colour);
    }
    return bitmap;
}

std::string encode_png(Bitmap bitmap) {
    for (Pixel& pixel : bitmap.pixels)
        if (pixel.alpha != 0 && pixel.alpha != 255) pixel = std::bit_cast<Pixel>(to_colour(pixel));
    return encode_png(bytes_of(bitmap), {bitmap.width, bitmap.height});
}

}  // namespace tilec
