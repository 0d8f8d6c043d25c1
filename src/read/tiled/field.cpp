#include "read/tiled/field.hpp"

#include "base/limits.hpp"

#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace tilec {
namespace {

constexpr int int_max = std::numeric_limits<int>::max() - 1;

// For text that parse_real has refused: whether it is a number all the same, such as "nan" or "1e400".
bool is_not_finite(std::string_view text) {
    double value = 0;
    return !text.empty() &&
           std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size();
}

std::optional<Property::Value> converted(const Property& property, PropertyType type, const Path& folder) {
    if (std::holds_alternative<Properties>(property.value)) return std::nullopt;
    const std::string text = property.text();
    const bool blank = trim(text).empty();
    switch (type) {
    case PropertyType::string: return text;
    case PropertyType::integer:
    case PropertyType::object: return blank ? 0 : parse_integer(text);
    case PropertyType::real: return blank ? 0 : parse_real(text);
    case PropertyType::boolean: return !blank && text != "0" && !equal_ignoring_case(text, "false");
    case PropertyType::file: return FileRef::resolve(text, folder);
    case PropertyType::colour:
        if (const auto colour = parse_colour(trim(text))) return to_text(*colour);
        if (blank) return std::string{};
        break;
    case PropertyType::class_value:
    case PropertyType::list:
        if (blank) return Properties{};
    }
    return std::nullopt;
}

}  // namespace

Failure Field::invalid(std::string_view expected) const {
    return {Code::map_invalid, fmt::format("{} is {}, but must be {}", quote(name), quote(text), expected),
            "Correct the value, or save the file again from Tiled."};
}

void Field::reject(std::string_view expected, std::string_view used) const {
    if (!log) throw invalid(expected);
    // Other editors write these for a value that was never set, and their users cannot change that.
    const bool is_unset = text.empty() || text == "null";
    log->add(Code::value_invalid,
             fmt::format("{} is {}, which is not {}, so it is read as {}", quote(name), quote(text), expected, used),
             "Correct the value, or save the file again from Tiled.",
             is_unset ? std::optional{Severity::note} : std::nullopt);
}

std::int64_t Field::integer(std::int64_t low, std::int64_t high, std::int64_t fallback) const {
    const auto value = parse_integer(text);
    if (value && *value >= low && *value <= high) return *value;
    const std::string expected = fmt::format("a whole number from {} to {}", low, high);
    const std::optional<double> number = parse_real(text);
    const bool is_too_low = number && *number < static_cast<double>(low);
    if ((is_too_low && low != 0) || (number && *number > static_cast<double>(high))) throw invalid(expected);
    if (number && is_json_number && !is_too_low) fallback = std::llround(*number);
    reject(expected, std::to_string(fallback));
    return fallback;
}

int Field::count() const {
    return static_cast<int>(integer(0, int_max));
}

int Field::any_int(int fallback) const {
    return static_cast<int>(integer(-limits::pixels, limits::pixels, fallback));
}

int Field::cell_index() const {
    return static_cast<int>(integer(-limits::cell_index, limits::cell_index));
}

int Field::tile_size() const {
    return static_cast<int>(integer(0, limits::tile_size));
}

std::uint32_t Field::tile_id() const {
    return static_cast<std::uint32_t>(integer(0, Gid::max_number));
}

Gid Field::gid() const {
    // Some tools write a flipped tile as a signed number, which Tiled accepts in JSON.
    const std::int64_t low = is_json_number ? std::numeric_limits<std::int32_t>::min() : 0;
    return Gid{static_cast<std::uint32_t>(integer(low, std::numeric_limits<std::uint32_t>::max()))};
}

double Field::real(double fallback) const {
    const auto value = parse_real(text);
    if (value && std::abs(*value) <= limits::pixels) return *value;
    if (value || is_not_finite(text)) throw invalid(fmt::format("a number from -{0} to {0}", limits::pixels));
    reject("a number", brief(fallback));
    return fallback;
}

bool Field::flag(bool fallback) const {
    if (text == "1" || equal_ignoring_case(text, "true")) return true;
    if (text == "0" || equal_ignoring_case(text, "false")) return false;
    if (const auto number = parse_integer(text)) fallback = *number != 0;
    reject("true or false (1 or 0)", fallback ? "true" : "false");
    return fallback;
}

std::optional<Colour> Field::colour() const {
    const auto value = parse_colour(trim(text));
    if (!value && !text.empty()) reject("a colour (#RRGGBB, #AARRGGBB or a name)", "no colour");
    return value;
}

bool convert(Property& property, PropertyType type, const Path& folder) {
    if (type != property.type) {
        auto value = converted(property, type, folder);
        if (!value) return false;
        property.value = std::move(*value);
        property.type = type;
    }
    property.type_guessed = false;
    return true;
}

void declare_type(Property& property, std::string_view type_name, const Path& folder, ProblemLog* log) {
    const auto type = from_name<PropertyType>(type_name);
    if (!type || convert(property, *type, folder)) return;
    const bool is_nested = std::holds_alternative<Properties>(property.value);
    const std::string written = is_nested ? "{...}" : property.text();
    const std::string expected = fmt::format("a value of type {}", type_name);
    const Field field{property.name, written, log};
    const auto* real = std::get_if<double>(&property.value);
    const bool is_rounded = real && type == PropertyType::integer && std::abs(*real) <= int_max;
    if (!is_rounded) return field.reject(expected, fmt::format("a value of type {}", name_of(property.type)));
    property.value = std::int64_t{std::llround(*real)};  // Tiled rounds a JSON number.
    property.type = PropertyType::integer;
    field.reject(expected, property.text());
}

}  // namespace tilec
