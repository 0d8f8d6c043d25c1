#pragma once

#include "base/finding.hpp"

#include <cstdint>
#include <string_view>

// Input past one of these is refused before memory is taken for it. docs/limits.md lists them for users.
namespace tilec::limits {

inline constexpr std::int64_t file_bytes = 256 << 20;
inline constexpr std::int64_t cells = 128 << 20;  // In all the layers of a map; it bounds inflated data too.
inline constexpr std::int64_t objects = 1'000'000;
inline constexpr std::int64_t layers = 10'000;
inline constexpr std::int64_t chunks = 1'000'000;
inline constexpr std::int64_t tilesets = 10'000;   // Wang sets count too.
inline constexpr std::int64_t tiles = 250'000;     // Those with data of their own.
inline constexpr std::int64_t values = 4'000'000;  // Properties, points and frames.
inline constexpr std::int64_t json_objects = 10'000'000;
inline constexpr std::int64_t xml_nodes = 10'000'000;  // Elements and attributes.
inline constexpr std::int64_t xml_attributes = 256;    // Of one element.
inline constexpr std::int64_t nesting = 30;            // Groups in groups, or class values in class values.
inline constexpr std::int64_t inherited = 5'000'000;   // Properties that classes, tiles and templates hand down.
inline constexpr std::int64_t cell_index = 1'000'000;  // A column or row, either side of zero.
inline constexpr std::int64_t tile_size = 16'384;
inline constexpr std::int64_t pixels = 1'000'000'000;  // A position or size, either side of zero.
inline constexpr std::int64_t collision_pieces = 4'000'000;

// What the project's script may use for one map. It gets more for each object or different tile, and for each cell.
inline constexpr std::int64_t script_steps = 20'000'000, script_steps_per_thing = 1000, script_steps_per_cell = 20;
inline constexpr std::int64_t script_bytes = 128 << 20, script_bytes_per_thing = 4096;

[[noreturn]] void refuse(std::int64_t amount, std::int64_t limit, std::string_view what, const Location& where);

// Throws a Failure that names `what` if `amount` is above `limit`.
inline void require(std::int64_t amount, std::int64_t limit, std::string_view what, const Location& where = {}) {
    if (amount > limit) refuse(amount, limit, what, where);
}

}  // namespace tilec::limits
