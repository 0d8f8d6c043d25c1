#include "write/json_values.hpp"

namespace tilec {
namespace {

// The members of a class carry no types, but in Tiled's JSON the items of a list do.
void print_value(JsonWriter& json, const Property& property, const Path& folder, bool typed_items) {
    if (property.type == PropertyType::class_value) {
        json.open_object();
        for (const Property& member : std::get<Properties>(property.value))
            print_value(json.key(member.name), member, folder, typed_items);
        json.close();
    } else if (property.type == PropertyType::list) {
        json.open_array(JsonWriter::Layout::one_line);
        for (const Property& item : std::get<Properties>(property.value)) {
            if (typed_items) {
                json.open_object();
                print_typed_value(json, item, folder);
                json.close();
            } else {
                print_value(json, item, folder, false);
            }
        }
        json.close();
    } else if (const auto* file = std::get_if<FileRef>(&property.value)) {
        json.string(file->relative_to(folder));
    } else if (const auto* string = std::get_if<std::string>(&property.value)) {
        json.string(*string);
    } else if (const auto* real = std::get_if<double>(&property.value)) {
        json.real_with_fraction(*real);  // Where the type is not written, only that tells a float from an int.
    } else {
        json.raw(property.text());
    }
}

}  // namespace

void print_plain_value(JsonWriter& json, const Property& property, const Path& folder) {
    print_value(json, property, folder, false);
}

void print_typed_value(JsonWriter& json, const Property& property, const Path& folder) {
    json.key("type").string(name_of(property.type));
    if (!property.custom_type.empty()) json.key("propertytype").string(property.custom_type);
    print_value(json.key("value"), property, folder, true);
}

}  // namespace tilec
