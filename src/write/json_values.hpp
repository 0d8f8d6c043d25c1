#pragma once

#include "map/property.hpp"
#include "write/json_stream.hpp"

namespace tilec {

// A property's value as plain JSON. Paths are written relative to `folder`.
void print_plain_value(JsonStream& json, const Property& property, const Path& folder);

// The `type`, `propertytype` and `value` members of a property, as Tiled writes them.
void print_typed_value(JsonStream& json, const Property& property, const Path& folder);

}  // namespace tilec
