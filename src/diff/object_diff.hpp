#pragma once

#include "diff/layer_pairs.hpp"

namespace tilec {

// Objects that were added, removed or changed; then, once for each layer, new ids and a new order.
std::vector<Change> diff_objects(const Versions& versions, const TileNames& tiles, std::span<const LayerPair> layers);

}  // namespace tilec
