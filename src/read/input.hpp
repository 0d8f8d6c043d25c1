#pragma once

#include "read/grid/grid_settings.hpp"
#include "read/library.hpp"
#include "read/lost_tilesets.hpp"

// The way in: what kind of file this is, and the map in it whatever its format.
namespace tilec {

enum class FileKind : std::uint8_t {
    map,
    level,
    world,
    unreadable,  // JSON or XML that may be a map, but is empty, a Git LFS pointer or cannot be opened.
    other
};

// For searching folders. A broken file that was evidently a map is still a map, so that its error is shown.
// Never throws.
FileKind classify(const Disk& disk, const Path& path);

// Whether the map holds rules for Tiled's automapping, and so is no level.
bool is_automapping_rules(const Map& map);

// Reads a Tiled map or a grid, told apart by content. Throws a Failure with file and line. `types_file`
// names the file with the custom types; if it is empty, that file is searched for.
Map load_map(Source source, Library& library, const GridSettings& settings, const Path& types_file = {},
             LostTilesets lost = LostTilesets::refuse);

}  // namespace tilec
