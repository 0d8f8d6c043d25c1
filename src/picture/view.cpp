#include "picture/view.hpp"

#include "base/parallel.hpp"
#include "picture/limits.hpp"

namespace tilec {
namespace {

// Tiled keeps an infinite map in blocks of 16 cells, whatever chunks its file has, and frames those that are painted.
CellRect framed_cells(const Map& map) {
    constexpr int block = 16;
    if (!map.infinite) return map.area();
    CellRect area;
    for_each_layer(map.layers, [&](const Layer& layer) {
        layer.tiles.for_each([&](Cell cell, Gid) {
            if (!area.contains(cell))
                area = area.united({floor_div(cell.x, block) * block, floor_div(cell.y, block) * block, block, block});
        });
    });
    return area.empty() ? CellRect{0, 0, 1, 1} : area;
}

Rect with_layer_offsets(const Map& map, const Rect& cells) {
    std::vector<Point> offsets{Point{}};
    for (const PlacedLayer& layer : flatten(map.layers)) offsets.push_back(layer.appearance.offset);
    const Rect spread = bounds_of(offsets);
    const double left = std::floor(spread.x), top = std::floor(spread.y);
    return {std::ceil(cells.x) + left, std::ceil(cells.y) + top,
            std::floor(cells.width) + std::ceil(spread.right()) - left,
            std::floor(cells.height) + std::ceil(spread.bottom()) - top};
}

// The area of `region` that sprites cover, counting each.
double painted_area(const Artwork& artwork, const Rect& region) {
    double area = 0;
    for (const ArtLayer& layer : artwork.layers()) {
        artwork.for_each_sprite(layer, region, [&](const Sprite& sprite, Point where) {
            const Rect box = sprite.bounds(sprite.placement).moved(where);
            if (box.touches(region)) area += std::min(box.width, region.width) * std::min(box.height, region.height);
        });
    }
    return area;
}

}  // namespace

CellRect View::pixels() const {
    const auto side = [&](double length) { return std::max(static_cast<int>(length * scale), 1); };
    return {corner.x, corner.y, side(region.width), side(region.height)};
}

Transform View::to_pixels() const {
    return {scale, 0, 0, scale, {corner.x - region.x * scale, corner.y - region.y * scale}};
}

Rect rasterizer_region(const Map& map) {
    const CellRect cells = framed_cells(map);
    Rect bounds = map.geometry.bounds(cells);
    if (map.geometry.orientation == Orientation::isometric)
        bounds.x = static_cast<double>(cells.x + cells.y) * map.geometry.tile_width / 2;
    return with_layer_offsets(map, bounds);
}

Rect whole_region(const Map& map) {
    return with_layer_offsets(map, map.geometry.bounds(framed_cells(map)));
}

double fit_scale(const Artwork& artwork, const Rect& region, double scale, std::int64_t most_pixels) {
    const double largest = std::min({std::sqrt(static_cast<double>(most_pixels) / (region.width * region.height)),
                                     limits::picture_side / std::max(region.width, region.height),
                                     std::sqrt(limits::painted_pixels / std::max(painted_area(artwork, region), 1.0))});
    if (scale <= largest) return scale;
    // At a whole factor or divisor, every tile is sampled alike.
    return largest >= 1 ? std::floor(largest) : 1 / std::ceil(1 / largest);
}

void draw_layers(Bitmap& target, const View& view, const Artwork& artwork, std::span<const ArtLayer> layers) {
    constexpr int band_height = 256;
    const CellRect pixels = view.pixels();
    const Transform to_pixels = view.to_pixels();
    parallel_for(static_cast<std::size_t>((pixels.height + band_height - 1) / band_height), [&](std::size_t band) {
        const int top = static_cast<int>(band) * band_height;
        SpriteBrush brush{target, pixels.intersected({pixels.x, pixels.y + top, pixels.width, band_height})};
        const Rect region{view.region.x, view.region.y + top / view.scale, view.region.width, band_height / view.scale};
        for (const ArtLayer& layer : layers) {
            artwork.for_each_sprite(layer, region, [&](const Sprite& sprite, Point where) {
                brush.draw(sprite, sprite.placement.then(Transform::translation(where)).then(to_pixels),
                           multiply(sprite.tint, layer.tint), layer.blend);
            });
        }
    });
}

}  // namespace tilec
