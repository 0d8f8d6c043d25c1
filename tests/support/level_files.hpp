#pragma once

#include "level_format/level_file.hpp"

namespace tilec::test {

// The folder of everything.tmx, which has one of each thing that a level can hold, and of the frozen files.
Path levels_folder();

// Bytes as if they had been read from `path`.
Source source_at(const Path& path, std::string_view bytes);

// The level of a map, for a file in the map's own folder.
std::string level_of(Source map, const LevelOptions& options = {});
std::string level_of_everything(const LevelOptions& options = {});

// A .tlvl with a right header before any sections.
std::string sealed(const std::string& sections);

}  // namespace tilec::test
