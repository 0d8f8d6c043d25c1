#include "write/level_file.hpp"

#include "base/limits.hpp"
#include "read/level_source.hpp"
#include "write/level/describe.hpp"
#include "write/level/edit.hpp"
#include "write/level/json_printer.hpp"
#include "write/level/pack.hpp"

namespace tilec {
namespace {

// A level is compressed once and shipped many times, but the hardest settings would take minutes over a huge one.
int effort_for(std::size_t bytes, Compression compression) {
    constexpr std::size_t small = 1 << 20;
    constexpr int usual = -1, hardest_zlib = 9, hardest_zstd = 19;
    return bytes > small ? usual : compression == Compression::zstd ? hardest_zstd : hardest_zlib;
}

std::string finish(Document& document, const LevelOptions& options) {
    if (options.drop_editor_layers) drop_editor_layers(document);
    if (options.drop_unused_tiles) drop_unused_tiles(document);
    std::string bytes =
        options.format == LevelFormat::json ? print_json_level(document, options.minify) : pack_level(document);
    if (options.format == LevelFormat::rle) limits::require(std::ssize(bytes), limits::file_bytes, "the level's size");
    if (options.compression == Compression::none) return bytes;
    return compress(bytes, options.compression, effort_for(bytes.size(), options.compression));
}

std::size_t bytes_of_cells(Value owner) {
    std::size_t bytes = 0;
    for (const Value block : owner["rows"]) bytes += block.text().size();
    for (const Value chunk : owner["chunks"]) bytes += bytes_of_cells(chunk);
    return bytes;
}

}  // namespace

std::string write_level(const Map& map, const Level& level, const LevelOptions& options, const Path& output_folder) {
    return within(map.file, [&] {
        Document document;
        document.root = describe_level({document, output_folder}, map, level);
        return finish(document, options);
    });
}

std::string rewrite_level(const Source& source, const LevelOptions& options, const Path& output_folder) {
    return within(source.file, [&] {
        Document document = read_level_document(source);
        rebase_paths(document, to_path(source.file).parent_path(), output_folder);
        return finish(document, options);
    });
}

std::vector<SectionSize> level_sections(const Source& source) {
    return within(source.file, [&]() -> std::vector<SectionSize> {
        using namespace tlvl::format;
        const std::optional<Source> unwrapped = unwrap_level(source);
        const Source& plain = unwrapped ? *unwrapped : source;
        if (plain.syntax() == Syntax::json) return {};
        Sections sections;
        require_sound(open(plain.bytes, sections));
        const std::size_t strings = sections[strings_section].size(), values = sections[values_section].size();
        const std::size_t cells = sections[cells_section].size();
        const std::size_t collision = std::min(cells, bytes_of_cells(read_level_document(plain).root["collision"]));
        return {{"header", plain.bytes.size() - strings - values - cells},
                {"strings", strings},
                {"values", values},
                {"tile layers", cells - collision},
                {"collision grid", collision}};
    });
}

}  // namespace tilec
