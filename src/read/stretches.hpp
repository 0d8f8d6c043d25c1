#pragma once

#include <algorithm>
#include <string_view>

// Quick looks at a large text, before any parser sees it.
namespace tilec {

// Calls `visit(stretch)` for parts of the text that run from one `delimiter` up to the next: for all that are longer
// than twice `step`, and for none shorter than `step`. It looks only once in each step, so short ones cost nothing.
template <class Visit>
void for_each_long_stretch(std::string_view text, char delimiter, std::size_t step, Visit&& visit) {
    for (std::size_t probe = 0; probe < text.size();) {
        const std::size_t end = std::min(text.find(delimiter, probe), text.size());
        const std::size_t start = end - probe >= step ? text.rfind(delimiter, probe) : std::string_view::npos;
        if (start != std::string_view::npos) visit(text.substr(start, end - start));
        probe = std::max(probe + step, end);
    }
}

inline int count_line_ends(std::string_view text) {
    int count = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++count;
    return count;
}

}  // namespace tilec
