#pragma once

#include "diff/change.hpp"
#include "map/map.hpp"

namespace tilec {

// What changed in meaning. File format, encoding, chunks, gid numbering, whether tilesets are embedded, where an
// inherited value comes from, and what only the editor uses (locks, layer colours) make no difference.
std::vector<Change> diff(const Map& before, const Map& after);

}  // namespace tilec
