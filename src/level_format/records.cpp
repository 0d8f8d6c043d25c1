#include "level_format/records.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::string_view embedded_start = "data:image/", embedded_middle = ";base64,";

// Whole numbers become integers.
Value rounded_value(double value, double steps) {
    constexpr double largest = 1e15;
    value = std::clamp(value, -largest, largest);
    const auto is_whole = [&] { return value == static_cast<double>(static_cast<std::int64_t>(value)); };
    if (!is_whole()) value = std::round(value * steps) / steps;
    return is_whole() ? Value::of_integer(static_cast<std::int64_t>(value)) : Value::of_real(value);
}

}  // namespace

Value length_value(double pixels) {
    return rounded_value(pixels, 1e4);
}

// Opacities, angles and speeds keep six decimals.
Value RecordWriter::encode(double factor) {
    return rounded_value(factor, 1e6);
}

Value RecordWriter::encode(const Rect& rect) {
    return file.document.list(
        {length_value(rect.x), length_value(rect.y), length_value(rect.width), length_value(rect.height)});
}

Value RecordWriter::encode(const Image& image) {
    if (image.embedded.empty()) return file.document.keep(image.source.relative_to(file.folder));
    return file.document.keep(
        fmt::format("{}{}{}{}", embedded_start, image.format, embedded_middle, encode_base64(image.embedded)));
}

Failure RecordReader::invalid(std::string_view key) const {
    return {Code::map_invalid,
            fmt::format("the level's {} holds a value that it cannot have", quote(key)),
            "Correct it as the level's schema describes, or convert the level's map again.",
            {file.name, line()}};
}

Value RecordReader::find(std::string_view key) {
    const Value keys = record_.keys();
    for (std::size_t tried = 0; tried < keys.size(); ++tried)
        if (const std::size_t index = next_++ % keys.size(); keys[index].text() == key) return record_[index];
    return {};
}

Value RecordReader::checked(Value value, Kind kind, std::string_view key) const {
    if (value.exists() && value.kind() != kind) throw invalid(key);
    return value;
}

void RecordReader::require_at_most(std::int64_t most, Value list, std::string_view key) {
    if (std::ssize(list) > most) limits::refuse(std::ssize(list), most, fmt::format("the number of {}", key), {});
}

std::uint32_t RecordReader::tile_id(std::string_view text, std::string_view key) const {
    const Value id = Value::of_integer(parse_integer(text).value_or(-1));
    return static_cast<std::uint32_t>(integer(id, {key, {0, Gid::max_number}}));
}

std::int64_t RecordReader::integer(Value value, Expected expected) const {
    if (value.kind() != Kind::integer || value.integer() < expected.range.low || value.integer() > expected.range.high)
        throw invalid(expected.key);
    return value.integer();
}

void RecordReader::decode(Value value, bool& flag, Expected expected) const {
    flag = checked(value, Kind::boolean, expected.key).boolean();
}

void RecordReader::decode(Value value, double& number, Expected expected) const {
    // Offsets and projection can put a position on the screen past the limit for those that a map states.
    constexpr double largest = 64.0 * limits::pixels;
    number = value.number(2 * largest);
    if (std::abs(number) > largest) throw invalid(expected.key);
}

void RecordReader::decode(Value value, std::string& text, Expected expected) const {
    text = checked(value, Kind::text, expected.key).text();
}

void RecordReader::decode(Value value, Gid& gid, Expected expected) const {
    gid =
        Gid{static_cast<std::uint32_t>(integer(value, {expected.key, {0, std::numeric_limits<std::uint32_t>::max()}}))};
}

void RecordReader::decode(Value value, Point& point, Expected expected) const {
    decode(value, std::tie(point.x, point.y), expected);
}

void RecordReader::decode(Value value, Rect& rect, Expected expected) const {
    decode(value, std::tie(rect.x, rect.y, rect.width, rect.height), expected);
    if (rect.width < 0 || rect.height < 0) throw invalid(expected.key);
}

void RecordReader::decode(Value value, Colour& colour, Expected expected) const {
    const std::optional<Colour> parsed = parse_colour(value.text());
    if (!parsed) throw invalid(expected.key);
    colour = *parsed;
}

void RecordReader::decode(Value value, Image& image, Expected expected) const {
    const std::string_view text = checked(value, Kind::text, expected.key).text();
    const std::size_t middle = text.find(embedded_middle);
    if (text.starts_with(embedded_start) && middle != std::string_view::npos) {
        image.format = text.substr(embedded_start.size(), middle - embedded_start.size());
        image.embedded = decode_base64(text.substr(middle + embedded_middle.size()));
    } else {
        image.source = FileRef::resolve(text, file.folder);
    }
}

void RecordReader::decode(Value value, TwoWords<bool> flag, Expected expected) const {
    flag.value = checked(value, Kind::text, expected.key).text() == flag.if_true;
}

}  // namespace tilec
