#pragma once

#include <string>

namespace tilec {

// A pattern for paths, as in .gitignore: * and ? stay within a name, ** crosses folders, a pattern with no slash
// matches at any depth, and one that matches a folder matches all that is in it.
class Glob {
public:
    explicit Glob(std::string_view pattern);

    // `path` is relative, with forward slashes.
    bool matches(const std::string& path) const;

private:
    std::string pattern_;
};

}  // namespace tilec
