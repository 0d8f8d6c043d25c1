#pragma once

#include "base/limits.hpp"

namespace tilec {

// Enforces the limits while one file is read. A few bytes of text can describe a part that takes a kilobyte of memory.
class PartCounter {
public:
    void count_layer() { limits::require(++layers_, limits::layers, "the number of layers"); }
    void count_object() { limits::require(++objects_, limits::objects, "the number of objects"); }
    void count_chunk() { limits::require(++chunks_, limits::chunks, "the number of chunks"); }
    void count_set() { limits::require(++sets_, limits::tilesets, "the number of tilesets and Wang sets"); }
    void count_tile() { limits::require(++tiles_, limits::tiles, "the number of tiles with data"); }
    void count_value(std::int64_t count = 1) {
        limits::require(values_ += count, limits::values, "the number of properties, points and frames");
    }

    template <class Read>
    void nest(Read&& read) {
        limits::require(++depth_, limits::nesting, "the depth of nesting");
        read();
        --depth_;
    }

private:
    std::int64_t layers_ = 0, objects_ = 0, chunks_ = 0, sets_ = 0, tiles_ = 0, values_ = 0, depth_ = 0;
};

}  // namespace tilec
