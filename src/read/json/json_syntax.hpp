#pragma once

#include "read/source.hpp"

// Two questions about JSON that may be broken. simdjson cannot answer either: it indexes the whole text before the
// first value, and says only that it fails.
namespace tilec {

// Where and how the text fails to be JSON, if it does.
std::optional<Failure> find_json_syntax_error(const Source& source);

enum class JsonKind : std::uint8_t { tiled_map, rows, layers, editor, level, other, broken };

// Reads only as far as the first top-level member that shows the kind; `broken` means that a fault came before any did.
JsonKind find_json_kind(std::string_view text);

}  // namespace tilec
