#include "rules/owners.hpp"

namespace tilec {

void for_each_owner(const Map& map, const std::function<void(const Owner&)>& visit) {
    visit({map.file, map.line, Use::map, map.class_name, map.properties});
    for (const MapTileset& entry : map.tilesets) {
        const Tileset& tileset = *entry.tileset;
        visit({tileset.file, tileset.line, Use::tileset, tileset.class_name, tileset.properties});
        for (const Tile& tile : tileset.tiles)
            visit({tileset.file, tile.line, Use::tile, tile.class_name, tile.properties});
    }
    for_each_layer(map.layers, [&](const Layer& layer) {
        visit({map.file, layer.line, Use::layer, layer.class_name, layer.properties, &layer});
        for (const Object& object : layer.objects)
            visit({map.file, object.line, Use::object, object.class_name, object.properties, &layer, &object});
    });
}

}  // namespace tilec
