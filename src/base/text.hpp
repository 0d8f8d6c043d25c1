#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilec {

constexpr bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

// Whether a byte of UTF-8 is any but the first of its character.
constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string join(std::span<const std::string_view> parts, std::string_view separator);

// The whole text as a finite number, whatever the locale.
std::optional<double> parse_real(std::string_view text);
// Also takes a real with no fraction, such as 32.0 or 1e3.
std::optional<std::int64_t> parse_integer(std::string_view text);

// "1 map", "2 maps".
std::string count_of(std::size_t count, std::string_view noun);
// A number for a message: at most two decimals, and no trailing zeros.
std::string brief(double number);
// Users' text for a message: in quotes, and cut short if it is long.
std::string quote(std::string_view text);
// With control characters, direction controls and broken UTF-8 written as escapes, so that a terminal shows them and
// does not obey them.
std::string printable(std::string_view text);

// Insertions, deletions, replacements and swaps of neighbours, ignoring letter case.
std::size_t edit_distance(std::string_view a, std::string_view b);
// The candidate most like `word`; there must be one.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace tilec
