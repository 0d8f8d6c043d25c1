#pragma once

#include "read/level_document.hpp"
#include "read/source.hpp"

namespace tilec {

// Makes a JSON level the root of `document`. Throws a Failure with file and line.
void parse_json_level(const Source& source, Document& document);

}  // namespace tilec
