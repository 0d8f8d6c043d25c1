#pragma once

#include "picture/bitmap.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace tilec {

// A PNG, JPEG, BMP or GIF. Nothing if it is none of these, is damaged, or has more than `most_pixels`; memory is
// taken in proportion to that number, whatever the file claims. Pixels of the colour `transparent` are cleared.
std::optional<Bitmap> decode_image(std::string_view bytes, std::int64_t most_pixels,
                                   std::optional<Colour> transparent = {});

std::string encode_png(Bitmap bitmap);

}  // namespace tilec
