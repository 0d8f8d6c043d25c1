#pragma once

#include "base/finding.hpp"

#include <string_view>

namespace tilec {

// What a map has and the format that it is being written in cannot hold.
class Losses {
public:
    // `kind` is a plural, such as "flipped tiles". Of each kind only the first example is kept.
    void add(std::string_view kind, std::string_view example = {}, int line = 0);

    // Throws a Failure that names every kind, if there is any.
    void refuse(std::string_view format, const Location& map) const;

private:
    struct Loss {
        std::string kind, example;
        int line;
        std::size_t others = 0;
    };

    std::vector<Loss> losses_;
};

}  // namespace tilec
