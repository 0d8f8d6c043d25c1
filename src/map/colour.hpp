#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilec {

struct Colour {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

    friend constexpr bool operator==(Colour, Colour) = default;
};

// #AARRGGBB, #RGB with one to four digits a channel, or a name such as "green". The # may be missing.
std::optional<Colour> parse_colour(std::string_view text);
// Always #aarrggbb.
std::string to_text(Colour colour);
// Channel by channel, as nested tints combine.
Colour multiply(Colour a, Colour b);

}  // namespace tilec
