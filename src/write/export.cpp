#include "write/export.hpp"

#include "write/grid/swatch.hpp"
#include "write/grid/writers.hpp"
#include "write/tiled/parts.hpp"
#include "write/tiled/plain_map.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

void require_suitable(ExportFormat format, const ExportOptions& options) {
    const bool compresses = options.compression.value_or(Compression::none) != Compression::none;
    const bool is_tiled = format == ExportFormat::tmx || format == ExportFormat::tmj;
    const Encoding encoding = options.encoding.value_or(compresses ? Encoding::base64 : Encoding::csv);
    if (!is_tiled && encoding != Encoding::csv)
        throw UsageError{fmt::format("the {} format has no choice of encoding or compression", name_of(format))};
    if (compresses && encoding != Encoding::base64) throw UsageError{"only the base64 encoding can be compressed"};
    if (format == ExportFormat::tmj && encoding == Encoding::xml)
        throw UsageError{"the xml encoding is for tmx; choose csv or base64"};
}

std::string write_tiled(TiledPrinter& printer, const Map& map, const ExportOptions& options, const Path& folder,
                        Origin weakest) {
    TiledFields fields{printer, folder, weakest};
    write_map(fields, map, options);
    return printer.finish();
}

std::string write_format(const Map& map, const DerivedLevel& derived, ExportFormat format, const ExportOptions& options,
                         const Path& folder, Losses& losses) {
    const Origin weakest = options.resolve_properties ? Origin::from_class
                           : options.detach_templates ? Origin::from_template
                                                      : Origin::own;
    if (format == ExportFormat::tmx && map.from_grid)
        return write_tiled(*make_tmx_printer(folder, losses), with_swatches(map), options, folder, weakest);
    if (format == ExportFormat::tmx)
        return write_tiled(*make_tmx_printer(folder, losses), map, options, folder, weakest);
    if (format == ExportFormat::tmj)
        return write_tiled(*make_tmj_printer(folder, losses), map, options, folder, weakest);
    if (format == ExportFormat::gale) {
        // Simple loaders inherit nothing, so every value is written where it applies.
        const ExportOptions plain{.encoding = Encoding::csv, .embed_tilesets = true, .detach_templates = true};
        return write_tiled(*make_tmj_printer(folder, losses), make_plain(map, losses), plain, folder,
                           Origin::from_class);
    }

    GridSource source{map, derived, losses};
    switch (format) {
    case ExportFormat::text: return write_text_grid(source, options.grid);
    case ExportFormat::rows_json: return write_rows_json(source, folder);
    case ExportFormat::layers_json: return write_layers_json(source, folder);
    case ExportFormat::editor_json: return write_editor_json(source, folder);
    default: return write_agk(source, folder);
    }
}

}  // namespace

std::string export_map(const Map& map, const DerivedLevel& derived, ExportFormat format, const ExportOptions& options,
                       const Path& output_folder) {
    require_suitable(format, options);
    Losses losses;
    std::string bytes = write_format(map, derived, format, options, output_folder, losses);
    if (!options.allow_loss) losses.refuse(name_of(format), map.at(map.line));
    return bytes;
}

}  // namespace tilec
