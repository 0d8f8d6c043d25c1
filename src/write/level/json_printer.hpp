#pragma once

#include "read/level_document.hpp"

namespace tilec {

// The JSON level. Unless it is minified, each row, object, tile and box has a line of its own, so that it diffs well.
std::string print_json_level(const Document& document, bool minify);

}  // namespace tilec
