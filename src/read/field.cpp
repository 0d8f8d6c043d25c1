#include "read/field.hpp"

#include "base/limits.hpp"

#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace tilec {
namespace {

constexpr int int_max = std::numeric_limits<int>::max() - 1;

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

std::int64_t Field::integer(std::int64_t low, std::int64_t high) const {
    const auto value = parse_integer(text);
    if (!value || *value < low || *value > high) throw invalid(fmt::format("a whole number from {} to {}", low, high));
    return *value;
}

int Field::count() const {
    return static_cast<int>(integer(0, int_max));
}

int Field::any_int() const {
    return static_cast<int>(integer(-limits::pixels, limits::pixels));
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
    return Gid{static_cast<std::uint32_t>(integer(0, std::numeric_limits<std::uint32_t>::max()))};
}

double Field::real() const {
    const auto value = parse_real(text);
    if (!value || std::abs(*value) > limits::pixels)
        throw invalid(fmt::format("a number from -{0} to {0}", limits::pixels));
    return *value;
}

bool Field::flag() const {
    if (text == "1" || equal_ignoring_case(text, "true")) return true;
    if (text == "0" || equal_ignoring_case(text, "false")) return false;
    throw invalid("true or false (1 or 0)");
}

std::optional<Colour> Field::colour() const {
    if (text.empty()) return std::nullopt;
    if (const auto value = parse_colour(trim(text))) return value;
    throw invalid("a colour, #RRGGBB or #AARRGGBB");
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

void declare_type(Property& property, std::string_view type_name, const Path& folder) {
    const auto type = from_name<PropertyType>(type_name);
    if (type && !convert(property, *type, folder))
        throw Field{property.name, property.text()}.invalid(fmt::format("a value of type {}", type_name));
}

}  // namespace tilec
