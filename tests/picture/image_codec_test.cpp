#include "picture/image_codec.hpp"

#include "base/compression.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

namespace {

Bitmap sample() {
    Bitmap bitmap{3, 2};
    bitmap.pixels = {to_pixel(rgb(0xff0000)), to_pixel(rgb(0x00ff00, 128)), Pixel{},
                     to_pixel(rgb(0x123456)), to_pixel(rgb(0xabcdef, 7)),   to_pixel(rgb(0xff00ff))};
    return bitmap;
}

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

// An RGBA PNG that claims this size and inflates to so many zeros. The decoder does not read checksums.
std::string png_claiming(std::uint32_t width, std::uint32_t height, std::size_t zeros) {
    const auto chunk = [](const std::string& type, const std::string& data) {
        return big_endian(data.size()) + type + data + big_endian(0);
    };
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", big_endian(width) + big_endian(height) + std::string{8, 6, 0, 0, 0}) +
           chunk("IDAT", compress(std::string(zeros, '\0'), Compression::zlib)) + chunk("IEND", "");
}

}  // namespace

TEST_CASE("a PNG keeps every pixel, translucent ones too", "[picture]") {
    const Bitmap decoded = decode_image(encode_png(sample()), 6).value_or(Bitmap{});
    CHECK(decoded.width == 3);
    CHECK(decoded.pixels == sample().pixels);
}

TEST_CASE("pixels of the transparent colour are cleared", "[picture]") {
    Bitmap expected = sample();
    expected.at(2, 1) = {};
    CHECK(decode_image(encode_png(sample()), 6, rgb(0xff00ff)).value_or(Bitmap{}).pixels == expected.pixels);
}

TEST_CASE("an image larger than was allowed is refused", "[picture]") {
    CHECK_FALSE(decode_image(encode_png(sample()), 5));
    CHECK_FALSE(decode_image(png_claiming(16'000, 16'000, 10), 1 << 20));
}

TEST_CASE("a small PNG that inflates far past its size is refused", "[picture]") {
    CHECK(decode_image(png_claiming(2, 2, 18), 4));
    CHECK_FALSE(decode_image(png_claiming(2, 2, 8 << 20), 4));
}

TEST_CASE("a cut-off PNG is refused", "[picture]") {
    const std::string png = encode_png(sample());
    constexpr std::size_t end_chunk = 12;
    for (std::size_t size = 0; size < png.size() - end_chunk; ++size) CHECK_FALSE(decode_image(png.substr(0, size), 6));
}

TEST_CASE("formats whose pixels are a file's raw bytes are not read", "[picture]") {
    CHECK_FALSE(decode_image("P6 1 1 255\nabc", 1));
    CHECK_FALSE(decode_image(std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0} + "abc", 1));
}
