#include "base/glob.hpp"

#include <re2/re2.h>

namespace tilec {

Glob::Glob(std::string_view pattern) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    std::string expression = pattern.find_first_of("/\\") == std::string_view::npos ? "(.*/)?" : "";
    if (pattern.starts_with("./")) pattern.remove_prefix(1);
    if (pattern.starts_with('/')) pattern.remove_prefix(1);
    while (!pattern.empty()) {
        std::size_t used = 1;
        if (pattern.starts_with("**")) {
            used = pattern.starts_with("**/") ? 3 : 2;
            expression += used == 3 ? "(.*/)?" : ".*";
        } else if (pattern[0] == '*') expression += "[^/]*";
        else if (pattern[0] == '?') expression += "[^/]";
        else if (pattern[0] == '\\') expression += '/';
        else expression += RE2::QuoteMeta({pattern.data(), 1});
        pattern.remove_prefix(used);
    }
    expression_ = std::make_shared<const RE2>(expression + "(/.*)?", RE2::Quiet);
}

bool Glob::matches(const std::string& path) const {
    return RE2::FullMatch(path, *expression_);
}

}  // namespace tilec
