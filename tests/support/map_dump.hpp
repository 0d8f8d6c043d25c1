#pragma once

#include "map/map.hpp"

namespace tilec::test {

// All that a map means, one part a line, for comparing two maps. It leaves out how the map was stored: lines,
// encodings, which tilesets are embedded and which values are inherited.
std::string dump(const Map& map);

}  // namespace tilec::test
