#pragma once

#include "read/library.hpp"

namespace tilec {

// Whether the file is, or once was, a level that tilec wrote: in either format, compressed or not. Cheap.
bool is_level_file(const Source& source);

// The level's mode goes into the map's property `tilec.mode`. Throws a Failure that names the cause if the file is cut
// off, altered or of a newer version.
Map read_level_as_map(const Source& source, Library& library);

}  // namespace tilec
