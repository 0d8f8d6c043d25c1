#pragma once

#include "physics/box.hpp"

#include <functional>
#include <vector>

namespace tilec {

// The parts of `area` that no obstacle covers: in bands from the top down, each from left to right. After each band
// it asks `go_on(boxes so far, obstacles in the band)`, and stops if that is false.
std::vector<Box> free_boxes(const Box& area, std::vector<Box> obstacles,
                            const std::function<bool(std::size_t, std::size_t)>& go_on = {});

// Those of free_boxes that overlap `seed`, and all that share an edge with them, and so on.
std::vector<Box> connected_boxes(std::vector<Box> boxes, const Box& seed);

}  // namespace tilec
