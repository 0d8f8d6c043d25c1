#pragma once

#include "base/finding.hpp"

#include <functional>
#include <map>
#include <utility>

namespace tilec {

// Collects what looks wrong in one file that can still be read.
class ProblemLog {
public:
    // `place` says where the reader is.
    explicit ProblemLog(std::function<Location()> place) : place_{std::move(place)} {}

    void add(Code code, std::string message, std::string remedy, std::optional<Severity> severity = {}) {
        constexpr std::size_t most_of_a_kind = 1000;  // Reports list far fewer, and a damaged file may have millions.
        if (++counts_[{code, severity}] <= most_of_a_kind)
            problems_.push_back({code, place_(), std::move(message), std::move(remedy), std::nullopt, severity});
    }

    Findings take() { return std::move(problems_); }

private:
    std::function<Location()> place_;
    std::map<std::pair<Code, std::optional<Severity>>, std::size_t> counts_;
    Findings problems_;
};

}  // namespace tilec
