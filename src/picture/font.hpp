#pragma once

#include "picture/stencil.hpp"

#include <string>
#include <string_view>

namespace tilec {

// Open Sans, which is built into the program. It has Latin, Greek and Cyrillic letters. Text is UTF-8.
struct Font {
    double size = 16;  // In pixels.
    bool bold = false;

    double line_height() const { return size * 1.4; }
    double width_of(std::string_view text) const;
    // Breaks at line ends, at spaces, and within a word that is wider than `width` by itself.
    std::vector<std::string> wrap(std::string_view text, double width) const;
    // `start` is the left end of the line, half way up its capitals.
    void write(Stencil& stencil, std::string_view text, Point start) const;
};

}  // namespace tilec
