#include "base/image_codec.hpp"

#include "base/finding.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <libdeflate.h>
#include <memory>
#include <tinyxml2.h>
#include <webp/decode.h>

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

// stb is compiled here, once, for the sake of these hooks.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MALLOC allocate
#define STBI_REALLOC reallocate
#define STBI_FREE std::free
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb/stb_image_write.h>

namespace tilec {
namespace {

constexpr int channels = 4;
constexpr std::size_t room_for_tables = 1 << 20;

// Tiles repeat exactly, which deflate finds best in unfiltered rows.
[[maybe_unused]] const bool png_settings_made = [] {
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = 2;
    return true;
}();

const std::uint8_t* data_of(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF");
}

bool is_for_stb(std::string_view bytes, std::string_view name) {
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8") || bytes.starts_with("BM") ||
           bytes.starts_with("GIF8") || to_lower(name).ends_with("tga");
}

// As Qt reads it: 90 pixels to the inch, and a point is a pixel. `whole` is the side of the view box.
int svg_length(const char* attribute, double whole) {
    const std::string_view text = trim(attribute ? attribute : "100%");
    const std::size_t digits = text.find_last_of("0123456789.") + 1;
    const std::string_view unit = text.substr(digits);
    const double scale = unit == "%"    ? whole / 100
                         : unit == "in" ? 90
                         : unit == "cm" ? 35.43307
                         : unit == "mm" ? 3.543307
                                        : 1;
    return static_cast<int>(std::clamp(parse_real(text.substr(0, digits)).value_or(0) * scale + 1e-6, 0.0, 1e9));
}

ImageSize measure_svg(std::string_view bytes) {
    // Only the start tag is parsed, since the drawing may be large.
    const std::size_t start = bytes.find("<svg"), end = bytes.find('>', start);
    if (end == std::string_view::npos || end - start > 1 << 14) return {};
    std::string tag{bytes.substr(start, end - start)};
    tag += tag.ends_with('/') ? ">" : "/>";
    tinyxml2::XMLDocument document;
    if (document.Parse(tag.c_str()) != tinyxml2::XML_SUCCESS) return {};
    const tinyxml2::XMLElement& svg = *document.RootElement();
    std::string box = svg.Attribute("viewBox") ? svg.Attribute("viewBox") : "";
    std::ranges::replace(box, ',', ' ');
    std::vector<double> numbers;
    for (const std::string_view part : split(box, ' '))
        if (const auto number = parse_real(part)) numbers.push_back(*number);
    numbers.resize(4);
    return {svg_length(svg.Attribute("width"), numbers[2]), svg_length(svg.Attribute("height"), numbers[3])};
}

}  // namespace

ImageSize measure_image(std::string_view bytes, std::string_view name) {
    largest_block = room_for_tables;
    ImageSize size;
    bool is_known = true;
    if (is_webp(bytes)) is_known = WebPGetInfo(data_of(bytes), bytes.size(), &size.width, &size.height) != 0;
    else if (is_for_stb(bytes, name))
        is_known = stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.width, &size.height,
                                         nullptr) != 0;
    else if (to_lower(name).ends_with("svg")) size = measure_svg(bytes);
    // A BMP stored from the top down has a negative height.
    if (size.height < 0 && size.height != std::numeric_limits<int>::min()) size.height = -size.height;
    return is_known && size.width > 0 && size.height > 0 ? size : ImageSize{};
}

ImageSize measure_image_file(const Disk& disk, const Path& path) {
    constexpr std::size_t usual_header = 4096;
    const std::string start = disk.read_start(path, usual_header);
    const ImageSize size = measure_image(start, to_text(path));
    if (size.width > 0 || start.size() < usual_header) return size;
    try {
        return measure_image(disk.read(path), to_text(path));  // A JPEG or SVG may start with a lot of metadata.
    } catch (const Failure&) {
        return {};
    }
}

bool decode_rgba(std::string_view bytes, std::string_view name, std::span<std::uint8_t> rgba) {
    ImageSize size = measure_image(bytes, name);
    const auto has_right_size = [&] { return std::int64_t{size.width} * size.height * channels == std::ssize(rgba); };
    if (rgba.empty() || !has_right_size()) return false;
    if (is_webp(bytes))
        return WebPDecodeRGBAInto(data_of(bytes), bytes.size(), rgba.data(), rgba.size(), size.width * channels) !=
               nullptr;
    if (!is_for_stb(bytes, name)) return false;
    largest_block = room_for_tables + 2 * bytes.size() + 5 * rgba.size();  // 16-bit channels, in a buffer that doubles.
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
        stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &size.width, &size.height, nullptr,
                              channels),
        stbi_image_free};
    if (!decoded || !has_right_size()) return false;
    std::copy_n(decoded.get(), rgba.size(), rgba.begin());
    return true;
}

std::string encode_png(std::span<const std::uint8_t> rgba, ImageSize size) {
    int length = 0;
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> png{
        stbi_write_png_to_mem(rgba.data(), 0, size.width, size.height, channels, &length), stbi_image_free};
    if (!png) throw std::bad_alloc{};
    return {reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(length)};
}

}  // namespace tilec
