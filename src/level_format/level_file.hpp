#pragma once

#include "base/compression.hpp"
#include "level/provenance.hpp"
#include "read/library.hpp"

// The files that games load: the JSON level and the run-length level (.tlvl), which hold the same.
namespace tilec {

enum class LevelFormat : std::uint8_t { rle, json };

struct LevelOptions {
    LevelFormat format = LevelFormat::rle;
    Compression compression = Compression::none;
    bool minify = false;              // JSON on one line.
    bool drop_editor_layers = false;  // Those that are hidden or have `editor_only = true`. Their collision stays.
    bool drop_unused_tiles = false;   // The data of tiles that no layer, object or animation shows.
};

// Whether the file is a level that tilec wrote, even a damaged one: in either format, compressed or not. Cheap.
bool is_level_file(const Source& source);

// The content of a level file.
struct LevelFile {
    Map map;               // Its layers and tilesets.
    DerivedLevel derived;  // The level as it is stored. No settings are applied to it.
};

// Throws a Failure that names the cause if the file is cut off, altered or of a newer version.
LevelFile read_level(const Source& source, Library& library);

// The bytes of a file that will be in `output_folder`, which is normal.
std::string write_level(const Map& map, const Level& level, const LevelOptions& options, const Path& output_folder);

// From one level file to another, with paths rebased. There and back gives the same bytes.
std::string rewrite_level(const Source& source, const LevelOptions& options, const Path& output_folder);

struct SectionSize {
    std::string_view name;
    std::size_t bytes = 0;
};

// Where the bytes of a .tlvl go, before any compression; they add up to its size. Empty for a JSON level.
std::vector<SectionSize> level_sections(const Source& source);

}  // namespace tilec
