#pragma once

#include "level/provenance.hpp"

namespace tilec {

// Something that may have a role: an object, a tile as it stands on one layer, or one collision shape of either's
// tile. A shape has the class, name and properties of what it belongs to, in addition to its own.
struct Subject {
    const PlacedLayer* layer = nullptr;
    const Object* object = nullptr;
    TileRef tile;
    std::string_view class_name, name;
    const Properties* properties = nullptr;  // Never null.
    const Object* shape = nullptr;

    static Subject of_object(const Map& map, const PlacedLayer& layer, const Object& object);
    static Subject of_tile(const Map& map, const PlacedLayer& layer, Gid gid);
    // The layer itself, such as an image layer.
    static Subject of_layer(const PlacedLayer& layer);

    std::span<const Object> tile_shapes() const;
    Subject for_shape(const Object* one) const { return {layer, object, tile, class_name, name, properties, one}; }
};

MapPart source_of(const Subject& subject);

// Such a layer is a backdrop: it does not stay in place as the player moves.
inline bool has_parallax(const PlacedLayer& layer) {
    return layer.appearance.parallax != Point{1, 1};
}

}  // namespace tilec
