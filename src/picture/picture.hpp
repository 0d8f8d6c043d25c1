#pragma once

#include "map/map.hpp"
#include "picture/bitmap.hpp"

namespace tilec {

struct PictureOptions {
    std::optional<double> scale;
    std::optional<CellRect> crop;
    std::vector<std::string> hidden_layers;
};

struct Picture {
    Bitmap bitmap;
    std::vector<std::string> notices;  // Where it is not what was asked for, and why.
};

// The map alone, on a clear background, framed as tmxrasterizer frames it.
Picture draw_plain(const Map& map, const PictureOptions& options);

}  // namespace tilec
