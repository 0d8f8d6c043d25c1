#pragma once

#include "base/names.hpp"
#include "map/file_ref.hpp"

#include <variant>
#include <vector>

namespace tilec {

enum class PropertyType : std::uint8_t { string, integer, real, boolean, colour, file, object, class_value, list };
template <>
inline constexpr auto names_of<PropertyType> = spellings("string", "int", "float", "bool", "color", "file", "object",
                                                         "class", "list");

// Where a value was set. Readers hand inherited values down; writers of Tiled's formats leave them out again.
enum class Origin : std::uint8_t { own, from_template, from_tile, from_class };

struct Property;
using Properties = std::vector<Property>;  // Sorted by name, each name once; a list's items keep their order.

struct Property {
    // string for string and colour (#aarrggbb, or empty); int64 for integer and object; Properties for class and list.
    using Value = std::variant<std::string, std::int64_t, double, bool, FileRef, Properties>;

    std::string name;
    Value value;
    std::string custom_type;  // The project's class or enum, if any.
    PropertyType type = PropertyType::string;
    Origin origin = Origin::own;
    bool type_guessed = false;  // JSON stores class members without their types.
    int line = 0;

    // Strings, numbers and booleans as a user would type them; empty for classes and lists.
    std::string text() const;
    // A number, or a string that holds one: old maps have no other type.
    std::optional<double> number() const;
    // True, a number other than zero, or a string such as "true".
    bool is_true() const;
};

// Ignores letter case, but prefers the exact name.
const Property* find_property(const Properties& properties, std::string_view name);

// Sorts by name; of two equal names the later stays.
void sort_properties(Properties& properties);

// Adds those of `weaker` that `properties` lacks, marked as coming from `origin`. Returns how many.
std::size_t inherit(Properties& properties, const Properties& weaker, Origin origin);

}  // namespace tilec
