#include "picture/image_codec.hpp"

#include <cstdlib>
#include <libdeflate.h>
#include <memory>

namespace {

// stb_image inflates a PNG for as long as there is data, whatever size the header gave, so its blocks are capped.
thread_local std::size_t largest_block = 0;

// Zeroed, as the rows that a cut-off JPEG lacks would otherwise show what was in memory.
void* allocate(std::size_t size) {
    return size > largest_block ? nullptr : std::calloc(size, 1);
}

void* reallocate(void* block, std::size_t size) {
    return size > largest_block ? nullptr : std::realloc(block, size);
}

unsigned char* deflate_rows(const unsigned char* rows, int size, int* packed_size, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor{
        libdeflate_alloc_compressor(level), libdeflate_free_compressor};
    if (!compressor) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed) *packed_size = static_cast<int>(libdeflate_zlib_compress(compressor.get(), rows, size, packed, room));
    return packed;
}

}  // namespace

// stb is compiled here for the sake of these hooks. Its other formats are left out: TGA has no signature, so any file
// that a map names could pass for one, and its bytes would show in the picture.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MALLOC allocate
#define STBI_REALLOC reallocate
#define STBI_FREE std::free
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

namespace tilec {
namespace {

constexpr int channels = 4;

// Tiles repeat exactly, which deflate finds best in unfiltered rows.
[[maybe_unused]] const bool png_settings_made = [] {
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = 2;
    return true;
}();

}  // namespace

std::optional<Bitmap> decode_image(std::string_view bytes, std::int64_t most_pixels,
                                   std::optional<Colour> transparent) {
    constexpr std::size_t tables = 1 << 20, bytes_per_pixel = 20;  // Four 16-bit channels, in a buffer that doubles.
    largest_block = tables + 2 * bytes.size() + bytes_per_pixel * static_cast<std::size_t>(most_pixels);

    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0, height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0 ||
        std::abs(std::int64_t{width} * height) > most_pixels)
        return std::nullopt;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
        stbi_load_from_memory(data, size, &width, &height, nullptr, channels), stbi_image_free};
    if (!decoded) return std::nullopt;

    Bitmap bitmap{width, height};
    const stbi_uc* next = decoded.get();
    for (Pixel& pixel : bitmap.pixels) {
        const Colour colour{next[0], next[1], next[2], next[3]};
        if (colour != transparent) pixel = to_pixel(colour);
        next += channels;
    }
    return bitmap;
}

std::string encode_png(Bitmap bitmap) {
    for (Pixel& pixel : bitmap.pixels)
        if (pixel.alpha != 0 && pixel.alpha != 255) pixel = std::bit_cast<Pixel>(to_colour(pixel));
    int size = 0;
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> png{
        stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(bitmap.pixels.data()), 0, bitmap.width,
                              bitmap.height, channels, &size),
        stbi_image_free};
    if (!png) throw std::bad_alloc{};
    return {reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(size)};
}

}  // namespace tilec
