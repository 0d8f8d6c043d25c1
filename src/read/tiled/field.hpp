#pragma once

#include "base/finding.hpp"
#include "base/text.hpp"
#include "map/colour.hpp"
#include "map/gid.hpp"
#include "map/property.hpp"
#include "read/tiled/problem_log.hpp"

#include <algorithm>

namespace tilec {

// An XML attribute, or a JSON member with a plain value.
//
// Tiled reads a value that it cannot parse as 0 or as the default. With a log, the conversions do the same and record
// it there; without one they throw a Failure. A number past tilec's limits always throws.
struct Field {
    std::string_view name, text;
    ProblemLog* log = nullptr;
    bool is_json_number = false;  // Tiled rounds these where it needs an integer.

    // For the values without which the file has no meaning.
    Field strict() const { return {name, text, nullptr, is_json_number}; }

    std::int64_t integer(std::int64_t low, std::int64_t high, std::int64_t fallback = 0) const;
    int count() const;                    // An id or a size: not negative.
    int any_int(int fallback = 0) const;  // May be negative.
    int cell_index() const;               // A column or row.
    int tile_size() const;
    std::uint32_t tile_id() const;
    Gid gid() const;
    double real(double fallback = 0) const;
    bool flag(bool fallback = false) const;
    std::optional<Colour> colour() const;

    template <class Enum>
    Enum choice(Enum fallback = {}) const {
        if (const auto value = from_name<Enum>(to_lower(trim(text)))) return *value;
        reject("one of " + join(names_of<Enum>, ", "), name_of(fallback));
        return fallback;
    }

    Failure invalid(std::string_view expected) const;
    // Logs that the value is read as `used`, or throws if there is no log.
    void reject(std::string_view expected, std::string_view used) const;
};

// The property of exactly this name, or null. Unlike find_property, it is a case-sensitive binary search.
template <class SortedProperties>
auto* find_exactly(SortedProperties& properties, std::string_view name) {
    const auto found = std::ranges::lower_bound(properties, name, std::less{}, &Property::name);
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

// Converts a value that was read as text, or as plain JSON, to its declared type. False if it is no such value.
bool convert(Property& property, PropertyType type, const Path& folder);
// The same for a type that the file names. Unknown types change nothing. A value that does not fit is rejected as a
// Field's is, and keeps the type in which it was written.
void declare_type(Property& property, std::string_view type_name, const Path& folder, ProblemLog* log);

}  // namespace tilec
