#pragma once

#include "base/disk.hpp"
#include "picture/annotations.hpp"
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
Picture draw_plain(const Disk& disk, const Map& map, const PictureOptions& options);

// The map with its overlay, a legend and the findings. Unless a scale is given, a small map is enlarged, and
// a large one that fails is cropped to the failure.
Picture draw_annotated(const Disk& disk, const Map& map, const Level& level, const Annotations& annotations,
                       const PictureOptions& options);

}  // namespace tilec
