#pragma once

#include "map/map.hpp"
#include "picture/image_store.hpp"
#include "picture/sprite.hpp"

namespace tilec {

// The image that shows a tile, if it has one: for an animated tile, that of its first frame.
const Image* image_shown(const Map& map, Gid gid);

// Makes the sprites of a map from the loaded images, and flat stand-ins where there are none.
class SpriteMaker {
public:
    SpriteMaker(const Map& map, ImageStore& images);

    // Around the anchor of a cell.
    Sprite for_cell(Gid gid) const;
    // On the screen. Only tiles and text are a part of the map's picture; other shapes give nothing.
    std::optional<Sprite> for_object(const Object& object);
    std::optional<Sprite> for_image_layer(const Layer& layer) const;

private:
    // `placement` is from the pixels of the tile's own size.
    Sprite for_tile(Gid gid, const Transform& placement) const;
    std::optional<Sprite> for_text(const Object& object);

    const Map& map_;
    ImageStore& images_;
    Sprite cell_shape_;
};

}  // namespace tilec
