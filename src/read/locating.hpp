#pragma once

#include "base/finding.hpp"

namespace tilec {

// Runs `work`, and gives a Failure that comes out of it the parts of `where` that it lacks.
template <class Work>
auto locating(const Location& where, Work&& work) {
    try {
        return work();
    } catch (Failure& failure) {
        failure.locate(where);
        throw;
    }
}

}  // namespace tilec
