#pragma once

#include "picture/bitmap.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace tilec {

// Nothing if the image cannot be decoded, or has more than `most_pixels`. Pixels of the colour `transparent` are
// cleared. base/image_codec.hpp lists the formats, and explains `name`.
std::optional<Bitmap> decode_image(std::string_view bytes, std::int64_t most_pixels,
                                   std::optional<Colour> transparent = {}, std::string_view name = {});

std::string encode_png(Bitmap bitmap);

}  // namespace tilec
