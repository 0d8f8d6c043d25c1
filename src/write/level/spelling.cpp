#include "write/level/spelling.hpp"

#include "base/compression.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

Value rounded(double value, double steps) {
    constexpr double far = 1e15;
    value = std::clamp(value, -far, far);
    const auto is_whole = [&] { return value == static_cast<double>(static_cast<std::int64_t>(value)); };
    if (!is_whole()) value = std::round(value * steps) / steps;
    return is_whole() ? Value::of_integer(static_cast<std::int64_t>(value)) : Value::of_real(value);
}

Value values_of(const Spelling& spelling, const Properties& properties);

Value value_of(const Spelling& spelling, const Property& property) {
    const Property::Value& value = property.value;
    if (const auto* text = std::get_if<std::string>(&value)) return Value::of_text(*text);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return Value::of_integer(*integer);
    if (const auto* real = std::get_if<double>(&value)) return Value::of_real(*real);
    if (const auto* boolean = std::get_if<bool>(&value)) return Value::of_boolean(*boolean);
    if (const auto* file = std::get_if<FileRef>(&value))
        return spelling.document.keep(file->relative_to(spelling.folder));
    if (property.type != PropertyType::list) return values_of(spelling, std::get<Properties>(value));
    return spelling.document.list_of(std::get<Properties>(value),
                                     [&](const Property& item) { return value_of(spelling, item); });
}

Value values_of(const Spelling& spelling, const Properties& properties) {
    Record record{spelling.document};
    for (const Property& property : properties) record.add(property.name, value_of(spelling, property));
    return record.finish();
}

bool has_hidden_type(const Property& property) {
    const auto* parts = std::get_if<Properties>(&property.value);
    return property.type == PropertyType::colour || property.type == PropertyType::file ||
           property.type == PropertyType::object || !property.custom_type.empty() ||
           (parts && std::ranges::any_of(*parts, has_hidden_type));
}

// The items of a list go by their positions.
void add_types(Document& document, Record& owner, std::string_view key, const Properties& properties, bool is_list) {
    if (std::ranges::none_of(properties, has_hidden_type)) return;
    Record types{document};
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const Property& property = properties[i];
        if (!has_hidden_type(property)) continue;
        Record type{document};
        type.text("type", name_of(property.type));
        if (!property.custom_type.empty()) type.text("name", property.custom_type);
        if (const auto* parts = std::get_if<Properties>(&property.value))
            add_types(document, type, "members", *parts, property.type == PropertyType::list);
        types.add(is_list ? document.keep(std::to_string(i)).text() : property.name, type.finish());
    }
    owner.add(key, types.finish());
}

}  // namespace

Value Spelling::length(double pixels) {
    return rounded(pixels, 1e4);
}

Value Spelling::factor(double value) {
    return rounded(value, 1e6);
}

Value Spelling::points(std::span<const Point> points) const {
    return document.list_of(points, [&](Point each) { return point(each); });
}

Value Spelling::rect(const Rect& rect) const {
    return document.list({length(rect.x), length(rect.y), length(rect.width), length(rect.height)});
}

Value Spelling::pair(int first, int second) const {
    return document.list({Value::of_integer(first), Value::of_integer(second)});
}

void Spelling::add_properties(Record& record, const Properties& properties) const {
    record.add("properties", values_of(*this, properties));
    add_types(document, record, "property_types", properties, false);
}

void Spelling::add_image(Record& record, const Image& image) const {
    if (image.empty()) return;
    record.add("image", document.keep(image.embedded.empty() ? image.source.relative_to(folder)
                                                             : fmt::format("data:image/{};base64,{}", image.format,
                                                                           encode_base64(image.embedded))));
    if (image.best_width() > 0) record.add("image_size", pair(image.best_width(), image.best_height()));
    if (image.transparent) record.add("transparent", colour(*image.transparent));
}

}  // namespace tilec
