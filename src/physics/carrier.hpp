#pragma once

#include "physics/box.hpp"

#include <vector>

namespace tilec {

// A moving platform. It covers the same distance along its loop in every frame.
class Carrier {
public:
    struct Corner {
        Length x = 0, y = 0;
    };

    Carrier(std::vector<Corner> path, Length width, Length height, Length speed);

    Box at(std::int64_t time) const;
    Box top_at(std::int64_t time) const {
        const Box box = at(time);
        return {box.left, box.top, box.right, box.top + 1};
    }
    // How far it is along its loop.
    Length travelled(std::int64_t time) const { return time * speed_ % loop_length(); }
    // The frames after which it is back where it began.
    std::int64_t period() const;
    // The most that it moves in a frame, across and up or down.
    Corner stride() const { return stride_; }
    Length loop_length() const { return legs_.back().end; }
    // Boxes that hold every place of its top edge; a slanted leg gets one for each `step` along it.
    std::vector<Box> track(Length step) const;

private:
    struct Leg {
        Corner from, direction;  // The direction has length 2^direction_bits.
        Length begin = 0, end = 0;

        Corner at(Length distance) const;
    };

    std::vector<Leg> legs_;
    Length width_, height_, speed_;
    Corner stride_;
};

}  // namespace tilec
