#pragma once

#include "base/json_writer.hpp"
#include "map/property.hpp"

namespace tilec {

// A property's value as plain JSON. Paths are written relative to `folder`.
void print_plain_value(JsonWriter& json, const Property& property, const Path& folder);

// The `type`, `propertytype` and `value` members of a property, as Tiled writes them.
void print_typed_value(JsonWriter& json, const Property& property, const Path& folder);

}  // namespace tilec
