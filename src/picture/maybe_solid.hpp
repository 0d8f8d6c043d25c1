#pragma once

#include "level/provenance.hpp"
#include "picture/feature.hpp"

namespace tilec {

// For a map in which nothing is known to be solid: the few layers or classes that most likely are.
std::vector<Feature> find_maybe_solid(const Map& map, const Provenance& provenance);

}  // namespace tilec
