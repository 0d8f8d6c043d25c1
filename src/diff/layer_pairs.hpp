#pragma once

#include "diff/tile_names.hpp"

namespace tilec {

using LayerPair = Pairing<PlacedLayer>::Pair;

// A group's appearance shows in its layers, so only a group with a class or properties is paired itself.
Pairing<PlacedLayer> pair_layers(const Versions& versions);

// "layer 'world/ground'".
std::string label_of(const PlacedLayer& placed);

}  // namespace tilec
