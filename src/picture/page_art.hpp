#pragma once

#include "picture/artwork.hpp"

#include <nlohmann/json_fwd.hpp>

namespace tilec {

// The layers of a map as the page draws them, in the form that web/scene.js describes. Each distinct piece of an
// image becomes a PNG of its own in `images`, so only decoded pixels that the map shows reach the page.
nlohmann::json page_art(const Artwork& artwork, const Rect& region, std::vector<std::string>& images,
                        std::vector<std::string>& notices);

}  // namespace tilec
