#pragma once

#include "read/source.hpp"

namespace tilec {

// Where and how the text fails to be JSON, if it does. simdjson says only that it fails.
std::optional<Failure> find_json_syntax_error(const Source& source);

}  // namespace tilec
