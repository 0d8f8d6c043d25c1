#pragma once

#include "base/finding.hpp"
#include "base/text.hpp"
#include "map/colour.hpp"
#include "map/gid.hpp"
#include "map/property.hpp"

#include <algorithm>

namespace tilec {

// An XML attribute, or a JSON member with a plain value. A conversion that fails throws a Failure.
struct Field {
    std::string_view name, text;

    std::int64_t integer(std::int64_t low, std::int64_t high) const;
    int count() const;       // An id or a size: not negative.
    int any_int() const;     // May be negative.
    int cell_index() const;  // A column or row.
    int tile_size() const;
    std::uint32_t tile_id() const;
    Gid gid() const;
    double real() const;
    bool flag() const;
    std::optional<Colour> colour() const;

    template <class Enum>
    Enum choice() const {
        if (const auto value = from_name<Enum>(to_lower(trim(text)))) return *value;
        throw invalid("one of " + join(names_of<Enum>, ", "));
    }

    Failure invalid(std::string_view expected) const;
};

// The property of exactly this name, or null. Unlike find_property it minds letter case, and need not look at them all.
template <class SortedProperties>
auto* find_exactly(SortedProperties& properties, std::string_view name) {
    const auto found = std::ranges::lower_bound(properties, name, std::less{}, &Property::name);
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

// Converts a value that was read as text, or as plain JSON, to its declared type. False if it is no such value.
bool convert(Property& property, PropertyType type, const Path& folder);
// The same for a type that the file names. Throws a Failure if the value does not fit; unknown types change nothing.
void declare_type(Property& property, std::string_view type_name, const Path& folder);

}  // namespace tilec
