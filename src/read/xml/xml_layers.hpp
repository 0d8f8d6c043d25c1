#pragma once

#include "read/tiled/links.hpp"
#include "read/tiled/tile_data.hpp"
#include "read/xml/xml_file.hpp"

namespace tilec {

// Reads the layers and objects of one XML file.
class XmlLayers {
public:
    XmlLayers(XmlFile& xml, const Links& links) : xml_{xml}, templates_{links, xml.folder()} {}

    // Skips an element that is no layer.
    void add_layer(std::string_view name, const Element& element, std::vector<Layer>& layers);
    Layer layer(LayerKind kind, const Element& element);
    void read_object(const Element& element, Object& object);

    EncodedLayers take_encoded() { return std::move(encoded_); }

private:
    std::vector<EncodedChunk> layer_data(const Element& element, Layer& layer);
    EncodedChunk chunk(const Element& element, const CellRect& area, Encoding encoding);
    void read_shape(const Element& element, Shape shape, Object& object);

    XmlFile& xml_;
    TemplateFinder templates_;
    EncodedLayers encoded_;
};

}  // namespace tilec
