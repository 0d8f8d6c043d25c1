#pragma once

#include "base/limits.hpp"

namespace tilec {

// Holds one file to the limits on layers, objects and nesting while it is read.
class Tally {
public:
    void count_layer() { limits::require(++layers_, limits::layers, "the number of layers"); }
    void count_object() { limits::require(++objects_, limits::objects, "the number of objects"); }

    template <class Read>
    void nest(Read&& read) {
        limits::require(++depth_, limits::nesting, "the depth of nesting");
        read();
        --depth_;
    }

private:
    std::int64_t layers_ = 0, objects_ = 0, depth_ = 0;
};

}  // namespace tilec
