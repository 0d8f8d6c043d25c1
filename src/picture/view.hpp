#pragma once

#include "picture/artwork.hpp"

namespace tilec {

// A region of the screen, and the pixels of a bitmap that show it.
struct View {
    Rect region;
    double scale = 1;
    Cell corner;  // Where the region begins in the bitmap.

    CellRect pixels() const;
    Transform to_pixels() const;
};

// The region that tmxrasterizer 1.8 draws: the map's cells, and room for the offsets of its layers.
Rect rasterizer_region(const Map& map);
// The same, but with every cell of an infinite isometric map, which tmxrasterizer frames off centre.
Rect whole_region(const Map& map);

// `scale`, or the largest below it at which the picture has at most `most_pixels` and is within the other limits.
double fit_scale(const Artwork& artwork, const Rect& region, double scale, std::int64_t most_pixels);

void draw_layers(Bitmap& target, const View& view, const Artwork& artwork, std::span<const ArtLayer> layers);

}  // namespace tilec
