#pragma once

#include "map/colour.hpp"
#include "map/file_ref.hpp"

namespace tilec {

struct Image {
    enum class Presence : std::uint8_t { found, other_case, missing, unchecked };

    FileRef source;
    int width = 0, height = 0;  // As the file that names the image states them; 0 if it does not.
    std::optional<Colour> transparent;
    std::string format, embedded;  // A picture stored inside a TMX file: "png", and its bytes.
    int line = 0;

    // What the reader found on disk.
    Presence presence = Presence::unchecked;
    std::string found_path;
    int real_width = 0, real_height = 0;  // 0 if the picture is missing or in a format that we cannot read.

    bool empty() const { return source.empty() && embedded.empty(); }
    int best_width() const { return real_width > 0 ? real_width : width; }
    int best_height() const { return real_height > 0 ? real_height : height; }
};

}  // namespace tilec
