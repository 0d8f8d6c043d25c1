#include "read/json/json_file.hpp"

#include "read/json/json_syntax.hpp"
#include "read/text_scan.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

static_assert(read_padding >= simdjson::SIMDJSON_PADDING);

void read_number(const Field& number, Property& property) {
    const bool has_fraction = number.text.find('.') != std::string_view::npos;
    if (const auto whole = has_fraction ? std::nullopt : parse_integer(number.text)) {
        property.type = PropertyType::integer;
        property.value = *whole;
    } else if (const auto real = parse_real(number.text)) {
        property.type = PropertyType::real;
        property.value = *real;
    } else {
        throw number.invalid("a finite number");
    }
}

}  // namespace

JsonFile::JsonFile(const Source& source, Dialect dialect)
    : source_{source}, dialect_{dialect}, folder_{to_path(source.file).parent_path()}, position_{source.text().data()},
      counted_to_{source.bytes.data()} {}

Json JsonFile::open() {
    // simdjson does not check the values that are skipped, and a conflict may lie within one.
    source_.refuse_conflict_markers();
    const std::string_view text = source_.text();
    if (std::ssize(text) > 3 * limits::json_objects)  // The index of a text takes up to four times its size.
        limits::require(count_byte(text, '{'), limits::json_objects, "the number of JSON objects");
    document_ = parser_.iterate(text.data(), text.size(), text.size() + read_padding);
    Json root = document_.get_value();
    enter(root);
    return root;
}

void JsonFile::require_end() {
    if (document_.current_location().error() != simdjson::OUT_OF_BOUNDS) throw diagnose();
}

Failure JsonFile::diagnose() {
    if (auto failure = find_json_syntax_error(source_)) return *failure;
    return {Code::map_invalid,
            key_.empty() ? "the JSON is not a map, nor another file that Tiled writes"
                         : fmt::format("{} holds the wrong kind of value", quote(key_)),
            "Correct the value, or save the file again from Tiled.",
            {source_.file, line()}};
}

int JsonFile::line() {
    line_ += position_ >= counted_to_ ? count_line_ends({counted_to_, position_})
                                      : -count_line_ends({position_, counted_to_});
    counted_to_ = position_;
    return line_;
}

Field JsonFile::field(std::string_view key, Json value, ProblemLog* log) {
    const JsonType type = value.type();
    const std::string_view text = type == JsonType::string ? value.get_string().value() : trim(value.raw_json_token());
    const bool is_number = type == JsonType::number;
    return {key, text, log, is_number && log != nullptr};
}

std::string_view JsonFile::inside(Json array) {
    const std::string_view text = array.get_array().value().raw_json();
    const std::size_t close = text.rfind(']');
    if (close == std::string_view::npos) throw simdjson::simdjson_error{simdjson::TAPE_ERROR};
    return text.substr(1, close - 1);
}

// For a value that is not the object or array that is needed. Tiled takes it for an empty one. That is right for {} in
// place of [], which Lua and PHP write, but it must not lose the map's content.
bool JsonFile::skip_mismatch(Json value) {
    if (dialect_ != Dialect::tiled || key_.empty()) return false;
    const std::string_view rest{value.raw_json_token().data() + 1, source_.bytes.data() + source_.bytes.size()};
    if (is_nested(value) && trim(rest).find_first_of("]}") == 0) return true;
    if (std::ranges::count(spellings("layers", "tilesets", "objects", "chunks", "maps"), key_) > 0) return false;
    log_.add(Code::value_invalid, fmt::format("{} holds the wrong kind of value, so it is ignored", quote(key_)),
             "Correct the value, or save the file again from Tiled.");
    return true;
}

// Unknown keys are ignored, but a known key must not pass for an unknown one just because its value is wrong.
void JsonFile::check_kind(std::string_view key, Json value, bool nested) {
    const auto is_among = [&](auto keys) { return std::ranges::find(keys, key) != keys.end(); };
    const bool is_wrong = nested ? is_among(spellings("x", "y", "width", "height", "gid", "id", "firstgid", "rotation"))
                                 : is_among(spellings("layers", "tilesets"));
    if (is_wrong && !skip_mismatch(value)) throw simdjson::simdjson_error{simdjson::INCORRECT_TYPE};
}

void JsonFile::assign_image(Image& image, const Field& field) {
    if (field.name == "image") {
        image.source = FileRef::resolve(field.text, folder_);
        image.line = line();
    } else if (field.name == "imagewidth") image.width = std::max(field.any_int(), 0);
    else if (field.name == "imageheight") image.height = std::max(field.any_int(), 0);
    else if (field.name == "transparentcolor") image.transparent = field.colour();
}

void JsonFile::require_type(const Field& field, std::string_view wanted) {
    constexpr auto kinds = spellings("map", "tileset", "template", "world");
    if (field.name != "type" || field.text == wanted || std::ranges::count(kinds, field.text) == 0) return;
    throw Failure{Code::map_invalid, fmt::format("the file holds a {} where a {} is needed", quote(field.text), wanted),
                  fmt::format("Name a Tiled {} file instead.", wanted)};
}

Property JsonFile::named_value(std::string_view name, Json value) {
    counter_.count_value();
    Property property{.name = std::string{name}, .line = line()};
    read_value(value, property);
    return property;
}

void JsonFile::read_value(Json value, Property& property) {
    property.type_guessed = true;
    if (is_nested(value)) {
        const bool is_list = is(value, JsonType::array);
        Properties parts;
        counter_.nest([&] {
            if (!is_list) parts = properties(value);
            else
                items(value, [&](Json item) {
                    const bool is_typed = dialect_ == Dialect::tiled && is(item, JsonType::object);
                    parts.push_back(is_typed ? this->property(item) : named_value("", item));
                });
        });
        property.type = is_list ? PropertyType::list : PropertyType::class_value;
        property.value = std::move(parts);
    } else if (is(value, JsonType::string)) {
        property.value = std::string{value.get_string().value()};
    } else if (is(value, JsonType::boolean)) {
        property.type = PropertyType::boolean;
        property.value = value.get_bool().value();
    } else {
        read_number(field(property.name, value), property);
    }
}

Property JsonFile::property(Json object) {
    counter_.count_value();
    Property property{.line = line()};
    std::string_view type;
    members(object, [&](std::string_view key, Json value) {
        if (key == "name") property.name = field(key, value).text;
        else if (key == "type") type = field(key, value).text;
        else if (key == "value") read_value(value, property);
        else if (key == "propertytype" || key == "propertyType") property.custom_type = field(key, value).text;
    });
    declare_type(property, type, folder_, log());
    property.type_guessed = false;
    return property;
}

Properties JsonFile::properties(Json value) {
    Properties properties;
    if (is(value, JsonType::array)) {
        items(value, [&](Json item) { properties.push_back(property(item)); });
    } else {
        members(value, [&](std::string_view name, Json member) { properties.push_back(named_value(name, member)); });
    }
    sort_properties(properties);
    return properties;
}

JsonFile::OldTypes JsonFile::old_types(Json object) {
    OldTypes types;
    if (is(object, JsonType::object))
        fields(object, [&](const Field& field) {
            counter_.count_value();
            types.emplace_back(field.name, field.text);
        });
    return types;
}

void JsonFile::apply(const OldTypes& types, Properties& properties) {
    for (const auto& [name, type] : types)
        if (Property* property = find_exactly(properties, name)) declare_type(*property, type, folder_, log());
}

}  // namespace tilec
