#pragma once

#include "level_format/document.hpp"
#include "read/source.hpp"

// Between a level's tree and its two encodings. All of these throw a Failure.
namespace tilec {

inline constexpr std::string_view format_key = "format", format_name = "tilec-level", version_key = "version";

// The file without its zlib, gzip or zstd wrapper, or nothing if it has none.
std::optional<Source> unwrap_level(const Source& source);

// A level file in either encoding, compressed or not.
Document read_level_document(const Source& source);
// Makes a JSON level the root of `document`.
void parse_json_level(const Source& source, Document& document);

// A .tlvl can repeat any value in one bit, so a small file could stand for a huge tree. This refuses a tree that is
// past a limit before memory is taken for it, and one that only one of the two encodings could hold.
void require_within_limits(Value root);

// Unless it is minified, each row, object, tile and box has a line of its own, so that it diffs well.
std::string print_json_level(const Document& document, bool minify);
// The run-length level, as docs/level-format.md specifies it.
std::string pack_level(const Document& document);
// Fills in the header of a .tlvl that has room for one before its sections.
std::string seal_level(std::string file);

}  // namespace tilec
