#pragma once

#include "read/json/json_file.hpp"
#include "read/tiled/links.hpp"
#include "read/tiled/tile_data.hpp"

#include <utility>

namespace tilec {

// Reads the layers and objects of one JSON file.
class JsonLayers {
public:
    JsonLayers(JsonFile& json, const Links& links) : json_{json}, templates_{links, json.folder()} {}

    std::vector<Layer> layers(Json array);
    // A tile's collision shapes need not state their kind.
    Layer layer(Json value, std::optional<LayerKind> kind = {});
    void read_object(Json value, Object& object);

    EncodedLayers take_encoded() { return std::exchange(encoded_, {}); }

private:
    void read_data(Json value, EncodedChunk& chunk, Layer& layer);
    EncodedChunk chunk(Json value, Layer& layer);

    JsonFile& json_;
    TemplateFinder templates_;
    EncodedLayers encoded_;
};

}  // namespace tilec
