#include "write/json_values.hpp"

namespace tilec {
namespace {

// The members of a class carry no types, but in Tiled's JSON the items of a list do.
void print_value(JsonStream& json, const Property& property, const Path& folder, bool typed_items) {
    if (property.type == PropertyType::class_value) {
        json.open_object();
        for (const Property& member : std::get<Properties>(property.value))
            print_value(json.key(member.name), member, folder, typed_items);
        json.close();
    } else if (property.type == PropertyType::list) {
        json.open_array(JsonStream::Layout::one_line);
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
    } else {
        // Where the type is not written, the fraction is all that tells a float from an int.
        const std::string text = property.text();
        const bool looks_whole = property.type == PropertyType::real && text.find_first_of(".e") == std::string::npos;
        json.raw(looks_whole ? text + ".0" : text);
    }
}

}  // namespace

void print_plain_value(JsonStream& json, const Property& property, const Path& folder) {
    print_value(json, property, folder, false);
}

void print_typed_value(JsonStream& json, const Property& property, const Path& folder) {
    json.key("type").string(name_of(property.type));
    if (!property.custom_type.empty()) json.key("propertytype").string(property.custom_type);
    print_value(json.key("value"), property, folder, true);
}

}  // namespace tilec
