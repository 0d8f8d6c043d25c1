#pragma once

#include "read/level_document.hpp"

namespace tilec {

// The run-length level, as docs/level-format.md specifies it.
std::string pack_level(const Document& document);

// Fills in the header of a file that has room for one before its sections.
std::string seal_level(std::string file);

}  // namespace tilec
