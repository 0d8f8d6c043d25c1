#pragma once

#include "read/xml/xml_layers.hpp"

namespace tilec {

// `layers` reads the tiles' collision shapes.
Tileset read_tileset(XmlFile& xml, XmlLayers& layers, const Element& element);

}  // namespace tilec
