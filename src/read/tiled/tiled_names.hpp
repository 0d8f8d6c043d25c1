#pragma once

#include "base/names.hpp"

namespace tilec {

// How Tiled's two formats spell each LayerKind.
inline constexpr auto xml_layer_tags = spellings("layer", "objectgroup", "imagelayer", "group");
inline constexpr auto json_layer_types = spellings("tilelayer", "objectgroup", "imagelayer", "group");

}  // namespace tilec
