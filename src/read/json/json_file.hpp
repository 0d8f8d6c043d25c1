#pragma once

#include "map/image.hpp"
#include "read/source.hpp"
#include "read/tiled/field.hpp"
#include "read/tiled/part_counter.hpp"

#include <simdjson.h>

// Includes simdjson, so only the readers' own source files include this.
namespace tilec {

using Json = simdjson::ondemand::value;
using JsonType = simdjson::ondemand::json_type;

// Walks a JSON file once, front to back, and knows the line that it is on.
class JsonFile {
public:
    // Tiled's files are read as leniently as Tiled reads them, and the objects in a property's array are typed items.
    // In plain JSON, any value that does not fit is a Failure.
    enum class Dialect : std::uint8_t { plain, tiled };

    explicit JsonFile(const Source& source, Dialect dialect = Dialect::plain);

    // Calls `read(root)`, and turns whatever goes wrong into a Failure with its place.
    template <class Read>
    auto read(Read&& read) {
        try {
            auto result = read(open());
            require_end();
            return result;
        } catch (const simdjson::simdjson_error& error) {
            if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc{};
            throw diagnose();
        } catch (Failure& failure) {
            failure.locate({source_.file, line()});
            throw;
        }
    }

    // Calls `visit(key, value)` for each member that is not null.
    template <class Visit>
    void members(Json object, Visit&& visit) {
        if (!is(object, JsonType::object) && skip_mismatch(object)) return;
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
        members(object, by_kind(on_field, on_nested));
    }

    // The same two, for an object that may have properties; these are read here and not visited.
    template <class Visit>
    void owner(Json object, Properties& own, Visit&& visit) {
        OldTypes types;
        members(object, [&](std::string_view key, Json value) {
            if (key == "properties") own = properties(value);
            else if (key == "propertytypes") types = old_types(value);
            else visit(key, value);
        });
        apply(types, own);
    }

    template <class OnField, class OnNested>
    void owner(Json object, Properties& own, OnField&& on_field, OnNested&& on_nested) {
        owner(object, own, by_kind(on_field, on_nested));
    }

    template <class OnField>
    void fields(Json object, OnField&& on_field) {
        members(object, on_field, [](std::string_view, Json) {});
    }

    template <class Visit>
    void items(Json array, Visit&& visit) {
        if (!is(array, JsonType::array) && skip_mismatch(array)) return;
        const char* const start = position_;
        for (Json item : array.get_array()) {
            if (enter(item) || dialect_ == Dialect::plain) visit(item);
        }
        position_ = start;
    }

    template <class Target, class... Context>
    void assign_all(Json object, Target& target, const Context&... context) {
        fields(object, [&](const Field& field) { assign(target, field, context...); });
    }

    template <class Target>
    void assign_each(Json array, std::vector<Target>& targets) {
        items(array, [&](Json item) {
            counter_.count_value();
            assign_all(item, targets.emplace_back());
        });
    }

    void assign_image(Image& image, const Field& field);
    // Throws a Failure if the field is the file's `type`, and names another kind of file.
    static void require_type(const Field& field, std::string_view wanted);

    static bool is_nested(Json value) { return is(value, JsonType::object) || is(value, JsonType::array); }
    static bool is(Json value, JsonType type) { return value.type().value() == type; }
    static Field field(std::string_view key, Json value, ProblemLog* log = nullptr);
    // The text between an array's brackets, unparsed.
    static std::string_view inside(Json array);

    // The array of {name, type, value} or, in old files, an object of plain values.
    Properties properties(Json value);
    // A property whose type is guessed from its value.
    Property named_value(std::string_view name, Json value);
    // Old files give the types in an object of their own, which may come before the values or after.
    using OldTypes = std::vector<std::pair<std::string_view, std::string_view>>;
    OldTypes old_types(Json object);
    void apply(const OldTypes& types, Properties& properties);

    int line();
    const std::string& file() const { return source_.file; }
    const Path& folder() const { return folder_; }
    PartCounter& counter() { return counter_; }
    ProblemLog* log() { return dialect_ == Dialect::tiled ? &log_ : nullptr; }
    Findings take_problems() { return log_.take(); }

private:
    Json open();
    void require_end();
    Failure diagnose();
    bool skip_mismatch(Json value);
    void check_kind(std::string_view key, Json value, bool nested);
    Property property(Json object);
    void read_value(Json value, Property& property);

    template <class OnField, class OnNested>
    auto by_kind(OnField& on_field, OnNested& on_nested) {
        return [&](std::string_view key, Json value) {
            const bool nested = is_nested(value);
            check_kind(key, value, nested);
            if (nested) on_nested(key, value);
            else on_field(field(key, value, log()));
        };
    }

    bool enter(Json value) {
        position_ = value.raw_json_token().data();
        return !is(value, JsonType::null);
    }

    const Source& source_;
    Dialect dialect_;
    Path folder_;
    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document document_;
    std::string_view key_;
    const char* position_;
    const char* counted_to_;
    int line_ = 1;
    PartCounter counter_;
    ProblemLog log_{[this] { return Location{source_.file, line()}; }};
};

}  // namespace tilec
