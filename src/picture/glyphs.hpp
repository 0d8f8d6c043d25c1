#pragma once

#include "map/plane.hpp"

#include <vector>

namespace tilec {

// A letter of the built-in font, as the path of a round pen. Capitals run from y = 0 down to the baseline at 14;
// small letters begin at 4, and their tails end at 18.
struct Glyph {
    static constexpr double baseline = 14, em = 20;

    std::vector<std::vector<Point>> strokes;
    double advance = 0;
};

// An empty box for all but printable ASCII.
const Glyph& glyph_for(char character);

}  // namespace tilec
