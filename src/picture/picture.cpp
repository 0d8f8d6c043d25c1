#include "picture/picture.hpp"

#include "picture/limits.hpp"
#include "picture/view.hpp"

namespace tilec {

Picture draw_plain(const Map& map, const PictureOptions& options) {
    const Artwork artwork{map, visible_layers(map, options.hidden_layers)};
    const Rect region = options.crop ? map.geometry.bounds(*options.crop) : rasterizer_region(map);
    const View view{region, fit_scale(artwork, region, options.scale.value_or(1), limits::picture_pixels)};
    Picture picture{{view.pixels().width, view.pixels().height}, artwork.notices()};
    draw_layers(picture.bitmap, view, artwork, artwork.layers());
    return picture;
}

}  // namespace tilec
