#pragma once

#include "base/disk.hpp"
#include "map/image.hpp"
#include "picture/bitmap.hpp"

#include <deque>
#include <unordered_map>

namespace tilec {

// The decoded images of one map, within the limits on their size.
class ImageStore {
public:
    // Decodes each file once, several at a time. Where the limit is reached, the earlier images win.
    void load(const Disk& disk, std::span<const Image* const> images);
    // Null if the image was not loaded, or could not be.
    const Bitmap* find(const Image* image) const;
    // A clear bitmap that lasts as long as the store, or null if it would be past the limits.
    Bitmap* make(int width, int height);

    // One sentence for each image that is there but cannot be shown.
    const std::vector<std::string>& notices() const { return notices_; }

private:
    std::deque<Bitmap> bitmaps_;
    std::unordered_map<const Image*, const Bitmap*> by_image_;
    std::int64_t pixels_ = 0;
    std::vector<std::string> notices_;
};

}  // namespace tilec
