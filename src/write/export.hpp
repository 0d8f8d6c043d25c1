#pragma once

#include "level/provenance.hpp"
#include "read/grid/grid_settings.hpp"

// Writes a map in one of the formats that it can be read from.
namespace tilec {

enum class ExportFormat : std::uint8_t { tmx, tmj, text, rows_json, layers_json, editor_json, agk, gale };
template <>
inline constexpr auto names_of<ExportFormat> = spellings("tmx", "tmj", "text", "rows-json", "layers-json",
                                                         "editor-json", "agk", "gale");

struct ExportOptions {
    // Of tile layers in Tiled's formats. Unset, each layer keeps its own; a compression implies base64.
    std::optional<Encoding> encoding;
    std::optional<Compression> compression;
    bool embed_tilesets = false, detach_templates = false;
    bool resolve_properties = false;  // Writes inherited values too, and so detaches templates.
    bool allow_loss = false;
    GridSettings grid;
};

// The bytes of a file for `output_folder`, which is normal. Throws a Failure (format_lossy) that names all that the
// format cannot hold, unless loss is allowed, and a UsageError if the options do not suit the format.
std::string export_map(const Map& map, const DerivedLevel& derived, ExportFormat format, const ExportOptions& options,
                       const Path& output_folder);

}  // namespace tilec
