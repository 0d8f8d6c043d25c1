#include "picture/image_store.hpp"

#include "base/finding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "picture/image_codec.hpp"
#include "picture/limits.hpp"

#include <fmt/core.h>
#include <map>

namespace tilec {
namespace {

std::int64_t pixel_count(const Image& image) {
    return std::int64_t{image.real_width} * image.real_height;
}

bool fits(std::int64_t pixels, std::int64_t taken) {
    return pixels <= limits::image_pixels && taken + pixels <= limits::image_pixels_in_map;
}

Bitmap decode(const Disk& disk, const Image& image) {
    try {
        return decode_image(image.embedded.empty() ? disk.read(to_path(image.found_path)) : image.embedded,
                            pixel_count(image), image.transparent,
                            image.embedded.empty() ? image.found_path : image.format)
            .value_or(Bitmap{});
    } catch (const Failure&) {
        return {};  // An unreadable image gets the same notice as a damaged one.
    }
}

std::string_view why_not_drawn(const Image& image) {
    if (to_lower(image.found_path).ends_with(".svg")) return "is an SVG image, and tilec cannot draw those";
    return image.real_width > 0 ? "is damaged" : "is not a PNG, JPEG, BMP, GIF, WebP or TGA image";
}

std::string notice(const Image& image, std::string_view reason) {
    return fmt::format(
        "flat colours stand in for {}, which {}",
        image.embedded.empty() ? quote(to_text(to_path(image.found_path).filename())) : "an embedded image", reason);
}

}  // namespace

void ImageStore::load(const Disk& disk, std::span<const Image* const> images) {
    std::map<std::array<std::string_view, 2>, std::map<std::string, Bitmap*>> known;
    std::vector<std::pair<const Image*, Bitmap*>> jobs;
    for (const Image* image : images) {
        if ((image->found_path.empty() && image->embedded.empty()) || by_image_.contains(image)) continue;
        Bitmap*& bitmap =
            known[{image->found_path, image->embedded}][image->transparent ? to_text(*image->transparent) : ""];
        if (!bitmap) {
            bitmap = &bitmaps_.emplace_back();
            if (fits(pixel_count(*image), pixels_)) {
                pixels_ += pixel_count(*image);
                jobs.emplace_back(image, bitmap);
            } else {
                notices_.push_back(notice(*image, fmt::format("at {} x {} pixels is past the limit on images",
                                                              image->real_width, image->real_height)));
            }
        }
        by_image_[image] = bitmap;
    }
    parallel_for(jobs.size(), [&](std::size_t i) { *jobs[i].second = decode(disk, *jobs[i].first); });
    for (const auto& [image, bitmap] : jobs)
        if (bitmap->pixels.empty()) notices_.push_back(notice(*image, why_not_drawn(*image)));
}

const Bitmap* ImageStore::find(const Image* image) const {
    const auto found = by_image_.find(image);
    return found == by_image_.end() || found->second->pixels.empty() ? nullptr : found->second;
}

Bitmap* ImageStore::make(int width, int height) {
    const std::int64_t pixels = CellRect{0, 0, width, height}.count();
    if (pixels == 0 || !fits(pixels, pixels_)) return nullptr;
    pixels_ += pixels;
    return &bitmaps_.emplace_back(width, height);
}

}  // namespace tilec
