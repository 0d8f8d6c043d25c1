#include "picture/picture.hpp"

#include "picture/annotated_picture.hpp"
#include "picture/framing.hpp"
#include "picture/limits.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

View fit_view(Picture& picture, const Artwork& artwork, const Rect& region, double scale, std::int64_t most_pixels) {
    const View view{region, fit_scale(artwork, region, scale, most_pixels)};
    picture.notices = artwork.notices();
    if (view.scale < scale)
        picture.notices.push_back(fmt::format("the map is scaled down to {} x {} pixels, as {:.0f} x {:.0f} is past "
                                              "the limits; --crop shows a part of it",
                                              view.pixels().width, view.pixels().height, region.width * scale,
                                              region.height * scale));
    return view;
}

// The whole factor that best fills a small window, without making tiles too large.
double default_scale(const Geometry& geometry, const Rect& region) {
    const double tile = std::max(geometry.tile_width, geometry.tile_height);
    return std::max(std::floor(std::min({1280 / region.width, 960 / region.height, 64 / tile})), 1.0);
}

}  // namespace

Picture draw_plain(const Disk& disk, const Map& map, const PictureOptions& options) {
    const Artwork artwork{disk, map, visible_layers(map, options.hidden_layers)};
    const Rect region = options.crop ? map.geometry.bounds(*options.crop) : rasterizer_region(map);
    Picture picture;
    const View view = fit_view(picture, artwork, region, options.scale.value_or(1), limits::picture_pixels);
    picture.bitmap = {view.pixels().width, view.pixels().height};
    draw_layers(picture.bitmap, view, artwork, artwork.layers());
    return picture;
}

Picture draw_annotated(const Disk& disk, const Map& map, const Level& level, const Annotations& annotations,
                       const PictureOptions& options) {
    const Artwork artwork{disk, map, visible_layers(map, options.hidden_layers)};
    const Rect whole =
        options.crop ? map.geometry.bounds(*options.crop) : with_annotations(map, whole_region(map), annotations);
    const Rect region = options.crop || options.scale ? whole : around_failure(map, whole, annotations).value_or(whole);
    Picture picture;
    const View view = fit_view(picture, artwork, region, options.scale.value_or(default_scale(map.geometry, region)),
                               limits::annotated_pixels);
    picture.bitmap = lay_out_annotated_picture(map, artwork, view, whole, level, annotations);
    return picture;
}

}  // namespace tilec
