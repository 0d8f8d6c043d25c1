#pragma once

#include <algorithm>
#include <string_view>

// Fast scans of a large text, before any parser sees it.
namespace tilec {

// Calls `visit(span)` for parts of the text that run from one `delimiter` up to the next: for all that are longer
// than twice `step`, and for none shorter than `step`. It looks only once in each step, so short ones cost nothing.
template <class Visit>
void for_each_long_span(std::string_view text, char delimiter, std::size_t step, Visit&& visit) {
    for (std::size_t probe = 0; probe < text.size();) {
        const std::size_t end = std::min(text.find(delimiter, probe), text.size());
        const std::size_t start = end - probe >= step ? text.rfind(delimiter, probe) : std::string_view::npos;
        if (start != std::string_view::npos) visit(text.substr(start, end - start));
        probe = std::max(probe + step, end);
    }
}

// Several times faster than std::count: a block's total fits in a byte, so the compiler can add whole vectors.
inline int count_byte(std::string_view text, char wanted) {
    constexpr std::size_t block = 240;
    int count = 0;
    for (std::size_t at = 0; at < text.size(); at += block) {
        unsigned char in_block = 0;
        for (const char c : text.substr(at, block)) in_block += c == wanted ? 1 : 0;
        count += in_block;
    }
    return count;
}

inline int count_line_ends(std::string_view text) {
    return count_byte(text, '\n');
}

}  // namespace tilec
