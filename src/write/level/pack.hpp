#pragma once

#include "read/level_document.hpp"

namespace tilec {

// The run-length level, as docs/level-format.md specifies it.
std::string pack_level(const Document& document);

// Puts the header before the bytes of the sections.
std::string seal_level(std::string_view sections);

}  // namespace tilec
