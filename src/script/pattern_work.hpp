#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace tilec {

// Lua's pattern matcher cannot be interrupted, and a short pattern can keep it busy for years. This makes the same
// search first, only to count its steps. It passes them to `spend`, which throws when there have been too many.
// The search begins at the offset `from`, and ends after `most_matches`. Lua itself reports a malformed pattern.
void count_pattern_work(std::string_view text, std::string_view pattern, std::size_t from, bool is_anchored,
                        std::int64_t most_matches, const std::function<void(std::int64_t)>& spend);

}  // namespace tilec
