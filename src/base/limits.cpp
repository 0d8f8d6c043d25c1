#include "base/limits.hpp"

#include <fmt/core.h>

namespace tilec::limits {

void refuse(std::int64_t amount, std::int64_t limit, std::string_view what, const Location& where) {
    throw Failure{Code::limit_exceeded, fmt::format("{} is {}, past the limit of {}", what, amount, limit),
                  "If the number is a mistake, correct it; otherwise split the map into smaller ones.", where};
}

}  // namespace tilec::limits
