#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <simdjson.h>

namespace tilec {
namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number value{};
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
    return value;
}

// Whether a character is invisible, and breaks the line or changes the direction of the text around it.
bool is_layout_control(std::string_view character) {
    const auto is_between = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    return character == "\xd8\x9c" ||                     // U+061C
           is_between("\xe2\x80\x8e", "\xe2\x80\x8f") ||  // U+200E and U+200F
           is_between("\xe2\x80\xa8", "\xe2\x80\xae") ||  // U+2028 to U+202E
           is_between("\xe2\x81\xa6", "\xe2\x81\xaf");    // U+2066 to U+206F
}

// The length of the character that `text` starts with, or 0 if that is a control character or not UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
    const std::string_view character = text.substr(0, lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2);
    if (!simdjson::validate_utf8(character)) return 0;
    const bool is_c1_control = lead == 0xc2 && static_cast<unsigned char>(character[1]) < 0xa0;
    return is_c1_control || is_layout_control(character) ? 0 : character.size();
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) c = to_lower(c);
    return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string join(std::span<const std::string_view> parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::optional<double> parse_real(std::string_view text) {
    const auto value = parse_whole<double>(trim(text));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (const auto value = parse_whole<std::int64_t>(text)) return value;
    const auto real = parse_real(text);
    if (!real || *real != std::trunc(*real) || std::abs(*real) > 0x1p53) return std::nullopt;
    return static_cast<std::int64_t>(*real);
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string brief(double number) {
    return fmt::to_string(std::round(number * 100) / 100 + 0.0);  // Adding zero turns -0 into 0.
}

std::string quote(std::string_view text) {
    std::size_t length = 80;
    if (text.size() <= length) return fmt::format("'{}'", text);
    while (length > 0 && continues_character(text[length])) --length;
    return fmt::format("'{}...'", text.substr(0, length));
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        out += length > 0 ? text.substr(0, length) : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return to_lower(a[i - 1]) == to_lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
    return *std::ranges::min_element(candidates, {}, [&](std::string_view each) { return edit_distance(word, each); });
}

}  // namespace tilec
