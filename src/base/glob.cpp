#include "base/glob.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <vector>

namespace tilec {

Glob::Glob(std::string_view pattern) : pattern_{pattern} {
    std::ranges::replace(pattern_, '\\', '/');
    if (pattern_.ends_with('/')) pattern_.pop_back();
    if (pattern_.find('/') == std::string::npos) pattern_.insert(0, "**/");
    if (pattern_.starts_with("./")) pattern_.erase(0, 1);
    if (pattern_.starts_with('/')) pattern_.erase(0, 1);
}

// Tracks every length of the path that the pattern so far can match, so no pattern makes it backtrack.
bool Glob::matches(const std::string& path) const {
    std::vector<bool> ends(path.size() + 1), next(ends.size());
    ends[0] = true;
    for (std::string_view rest = pattern_; !rest.empty(); ends.swap(next)) {
        const std::string_view token = rest.substr(0, rest.starts_with("**/") ? 3 : rest.starts_with("**") ? 2 : 1);
        rest.remove_prefix(token.size());
        next[0] = ends[0] && token[0] == '*';
        bool has_started = ends[0];
        for (std::size_t end = 1; end < ends.size(); ++end) {
            const char last = path[end - 1];
            if (token == "**/") next[end] = ends[end] || (has_started && last == '/');
            else if (token == "**") next[end] = ends[end] || has_started;
            else if (token == "*") next[end] = ends[end] || (next[end - 1] && last != '/');
            else if (token == "?") next[end] = continues_character(last) ? next[end - 1] : ends[end - 1] && last != '/';
            else next[end] = ends[end - 1] && last == token[0];
            has_started = has_started || ends[end];
        }
        for (std::size_t end = 0; token == "?" && end < path.size(); ++end)
            if (continues_character(path[end])) next[end] = false;  // ? takes a whole character.
    }
    for (std::size_t end = 0; end < path.size(); ++end)
        if (ends[end] && path[end] == '/') return true;
    return ends.back();
}

}  // namespace tilec
