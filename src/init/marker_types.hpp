#pragma once

#include <string>

namespace tilec {

// Custom types for tilec's markers and mechanics, in the form that Tiled's Custom Types Editor imports.
std::string marker_types();

}  // namespace tilec
