#include "level_format/records.hpp"

// Properties are plain JSON values. A second record gives the types that those values do not show.
namespace tilec {
namespace {

constexpr std::string_view type_key = "type", custom_type_key = "name", members_key = "members";

Value values_of(const RecordWriter::File& file, const Properties& properties);

Value value_of(const RecordWriter::File& file, const Property& property) {
    const Property::Value& value = property.value;
    if (const auto* text = std::get_if<std::string>(&value)) return Value::of_text(*text);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return Value::of_integer(*integer);
    if (const auto* real = std::get_if<double>(&value)) return Value::of_real(*real);
    if (const auto* boolean = std::get_if<bool>(&value)) return Value::of_boolean(*boolean);
    if (const auto* path = std::get_if<FileRef>(&value)) return file.document.keep(path->relative_to(file.folder));
    if (property.type != PropertyType::list) return values_of(file, std::get<Properties>(value));
    return file.document.list_of(std::get<Properties>(value),
                                 [&](const Property& item) { return value_of(file, item); });
}

Value values_of(const RecordWriter::File& file, const Properties& properties) {
    Record record{file.document};
    for (const Property& property : properties) record.add(property.name, value_of(file, property));
    return record.finish();
}

bool has_hidden_type(const Property& property) {
    const auto* parts = std::get_if<Properties>(&property.value);
    return property.type == PropertyType::colour || property.type == PropertyType::file ||
           property.type == PropertyType::object || !property.custom_type.empty() ||
           (parts && std::ranges::any_of(*parts, has_hidden_type));
}

// The items of a list are keyed by their positions.
void add_types(Document& document, Record& owner, std::string_view key, const Properties& properties, bool is_list) {
    if (std::ranges::none_of(properties, has_hidden_type)) return;
    Record types{document};
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const Property& property = properties[i];
        if (!has_hidden_type(property)) continue;
        Record type{document};
        type.text(type_key, name_of(property.type));
        if (!property.custom_type.empty()) type.text(custom_type_key, property.custom_type);
        if (const auto* parts = std::get_if<Properties>(&property.value))
            add_types(document, type, members_key, *parts, property.type == PropertyType::list);
        types.add(is_list ? document.keep(std::to_string(i)).text() : property.name, type.finish());
    }
    owner.add(key, types.finish());
}

}  // namespace

void RecordWriter::properties(const Properties& properties) {
    record_.add(properties_key, values_of(file, properties));
    add_types(file.document, record_, property_types_key, properties, false);
}

Property RecordReader::property(Value value, Value type) const {
    const auto typed = [&](Property::Value content, PropertyType its_type) {
        const Value custom_type =
            checked(checked(type, Kind::record, property_types_key)[custom_type_key], Kind::text, custom_type_key);
        return Property{.value = std::move(content),
                        .custom_type = std::string{custom_type.text()},
                        .type = its_type,
                        .line = line()};
    };
    const auto stated = from_name<PropertyType>(type[type_key].text());
    switch (value.kind()) {
    case Kind::boolean: return typed(value.boolean(), PropertyType::boolean);
    case Kind::integer: return typed(value.integer(), stated == PropertyType::object ? *stated : PropertyType::integer);
    case Kind::real: return typed(value.number(), PropertyType::real);
    case Kind::list: return typed(members(value, type[members_key]), PropertyType::list);
    case Kind::record: return typed(members(value, type[members_key]), PropertyType::class_value);
    case Kind::text: break;
    default: throw invalid(properties_key);
    }
    if (stated == PropertyType::file) return typed(FileRef::resolve(value.text(), file.folder), *stated);
    return typed(std::string{value.text()}, stated == PropertyType::colour ? *stated : PropertyType::string);
}

Properties RecordReader::members(Value values, Value types) const {
    const bool is_list = values.kind() == Kind::list;
    const MemberFinder type_of{types};
    Properties all;
    all.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string name{values.keys()[i].text()};
        all.emplace_back(property(values[i], type_of(is_list ? std::to_string(i) : name))).name = name;
    }
    if (!is_list) sort_properties(all);
    return all;
}

void RecordReader::properties(Properties& properties) {
    const Value values = checked(find(properties_key), Kind::record, properties_key);
    properties = members(values, checked(find(property_types_key), Kind::record, property_types_key));
}

}  // namespace tilec
