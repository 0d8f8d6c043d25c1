#include "map/colour.hpp"

#include <charconv>
#include <fmt/core.h>

namespace tilec {

std::optional<Colour> parse_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    std::uint32_t bits = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Colour{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
}

std::string to_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.alpha, colour.red, colour.green, colour.blue);
}

Colour multiply(Colour a, Colour b) {
    const auto scale = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {scale(a.red, b.red), scale(a.green, b.green), scale(a.blue, b.blue), scale(a.alpha, b.alpha)};
}

}  // namespace tilec
