#pragma once

#include "base/names.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace tilec {

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };
template <>
inline constexpr auto names_of<Compression> = spellings("none", "zlib", "gzip", "zstd");

// `level` is the library's own; -1 picks the one that Tiled would.
std::string compress(std::string_view bytes, Compression compression, int level = -1);

// Expands into `out` and returns the size, or nothing if `out` is too small. Like Tiled, it tells zlib from gzip by
// the bytes. Throws a Failure if the data is damaged.
std::optional<std::size_t> decompress(std::string_view bytes, Compression compression, std::span<char> out);

std::string encode_base64(std::string_view bytes);
// Like Tiled, it skips characters that are not base64, and needs no padding. Throws a Failure if a byte is cut in two.
std::string decode_base64(std::string_view text);

}  // namespace tilec
