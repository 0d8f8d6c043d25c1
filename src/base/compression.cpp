#include "base/compression.hpp"

#include "base/finding.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <libdeflate.h>
#include <memory>
#include <modp_b64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace tilec {
namespace {

Failure damaged(std::string_view encoding) {
    return {Code::map_invalid, fmt::format("the {} data is damaged or cut off", encoding),
            "Restore the file from version control, or save it again from Tiled."};
}

std::string deflate_with_zlib(std::string_view bytes, bool gzip, int level) {
    constexpr int gzip_header = 16, memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, level < 0 ? Z_DEFAULT_COMPRESSION : std::clamp(level, 1, 9), Z_DEFLATED,
                     MAX_WBITS + (gzip ? gzip_header : 0), memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc{};
    gz_header header{.os = 255};  // "Unknown", so that every system writes the same bytes.
    if (gzip) deflateSetHeader(&stream, &header);
    std::string out(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

std::string compress_with_zstd(std::string_view bytes, int level) {
    constexpr int tiled_default = 6;
    std::string out(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(),
                                           level < 0 ? tiled_default : std::clamp(level, 1, 22));
    if (ZSTD_isError(size)) throw std::bad_alloc{};
    out.resize(size);
    return out;
}

std::optional<std::size_t> inflate_whole(std::string_view bytes, std::span<char> out) {
    thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater{
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    if (!inflater) throw std::bad_alloc{};
    const bool gzip = bytes.starts_with("\x1f\x8b");
    std::size_t used = 0, size = 0;
    const libdeflate_result result = (gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex)(
        inflater.get(), bytes.data(), bytes.size(), out.data(), out.size(), &used, &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return std::nullopt;
    if (result != LIBDEFLATE_SUCCESS || used != bytes.size()) throw damaged(gzip ? "gzip" : "zlib");
    return size;
}

}  // namespace

std::string compress(std::string_view bytes, Compression compression, int level) {
    if (compression == Compression::none) return std::string{bytes};
    if (compression == Compression::zstd) return compress_with_zstd(bytes, level);
    return deflate_with_zlib(bytes, compression == Compression::gzip, level);
}

std::optional<std::size_t> decompress(std::string_view bytes, Compression compression, std::span<char> out) {
    if (compression == Compression::none) {
        if (bytes.size() > out.size()) return std::nullopt;
        std::ranges::copy(bytes, out.begin());
        return bytes.size();
    }
    if (compression != Compression::zstd) return inflate_whole(bytes, out);
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return std::nullopt;
    if (ZSTD_isError(size)) throw damaged("zstd");
    return size;
}

std::string encode_base64(std::string_view bytes) {
    std::string text(modp_b64_encode_len(bytes.size()), '\0');
    text.resize(modp_b64_encode(text.data(), bytes.data(), bytes.size()));
    return text;
}

std::string decode_base64(std::string_view text) {
    std::string bytes(modp_b64_decode_len(text.size() + 3), '\0');
    const auto decodes = [&](std::string_view packed) {
        const std::size_t size = modp_b64_decode(bytes.data(), packed.data(), packed.size());
        if (size <= bytes.size()) bytes.resize(size);
        return size == bytes.size();
    };
    if (decodes(trim(text))) return bytes;
    std::string packed{text};
    std::erase_if(packed, [](char c) {
        return (to_lower(c) < 'a' || to_lower(c) > 'z') && (c < '0' || c > '9') && c != '+' && c != '/';
    });
    packed.resize((packed.size() + 3) / 4 * 4, '=');
    if (!decodes(packed)) throw damaged("base64");
    return bytes;
}

}  // namespace tilec
