#pragma once

#include "read/field.hpp"
#include "read/source.hpp"
#include "read/tally.hpp"

#include <simdjson.h>

// Includes simdjson, so only the readers' own source files include this.
namespace tilec {

using Json = simdjson::ondemand::value;
using JsonType = simdjson::ondemand::json_type;

// Walks a JSON file once, front to back, and knows the line that it is on.
class JsonFile {
public:
    explicit JsonFile(const Source& source);

    // Calls `read(root)`, and turns whatever goes wrong into a Failure with its place.
    template <class Read>
    auto read(Read&& read) {
        try {
            auto result = read(open());
            require_end();
            return result;
        } catch (const simdjson::simdjson_error&) {
            throw diagnose();
        } catch (Failure& failure) {
            source_.refuse_conflict_markers();
            failure.locate({source_.file, line()});
            throw;
        }
    }

    // Calls `visit(key, value)` for each member that is not null.
    template <class Visit>
    void members(Json object, Visit&& visit) {
        const char* const start = position_;
        for (simdjson::ondemand::field member : object.get_object()) {
            key_ = member.unescaped_key();
            if (enter(member.value())) visit(std::string_view{key_}, member.value());
        }
        position_ = start;
    }

    // Calls `on_field(field)` for each plain member, and `on_nested(key, value)` for each object and array.
    template <class OnField, class OnNested>
    void members(Json object, OnField&& on_field, OnNested&& on_nested) {
        members(object, [&](std::string_view key, Json value) {
            if (is_nested(value)) on_nested(key, value);
            else on_field(field(key, value));
        });
    }

    template <class OnField>
    void fields(Json object, OnField&& on_field) {
        members(object, on_field, [](std::string_view, Json) {});
    }

    template <class Visit>
    void items(Json array, Visit&& visit) {
        const char* const start = position_;
        for (Json item : array.get_array())
            if (enter(item)) visit(item);
        position_ = start;
    }

    static bool is_nested(Json value) { return is(value, JsonType::object) || is(value, JsonType::array); }
    static bool is(Json value, JsonType type) { return value.type().value() == type; }
    static Field field(std::string_view key, Json value);
    // The text between an array's brackets, unparsed.
    static std::string_view inside(Json array);

    // The array of {name, type, value} or, in old files, an object of plain values.
    Properties properties(Json value);
    Property property(Json object);
    // Old files give the types in an object of their own, which may come before the values or after.
    using OldTypes = std::vector<std::pair<std::string_view, std::string_view>>;
    OldTypes old_types(Json object);
    void apply(const OldTypes& types, Properties& properties) const;

    int line();
    const std::string& file() const { return source_.file; }
    const Path& folder() const { return folder_; }
    Tally& tally() { return tally_; }

private:
    Json open();
    void require_end();
    Failure diagnose();
    void read_value(Json value, Property& property);

    bool enter(Json value) {
        position_ = value.raw_json_token().data();
        return !is(value, JsonType::null);
    }

    const Source& source_;
    Path folder_;
    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document document_;
    std::string_view key_;
    const char* position_;
    const char* counted_to_;
    int line_ = 1;
    Tally tally_;
};

}  // namespace tilec
