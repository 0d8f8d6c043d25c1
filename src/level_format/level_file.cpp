#include "level_format/level_file.hpp"

#include "level_format/edit.hpp"
#include "level_format/encoding.hpp"
#include "level_format/level_fields.hpp"
#include "read/locating.hpp"

#include <utility>

namespace tilec {
namespace {

using FlatLayers = fields::FlatLayers<const Layer&>;

// `parent` describes the group that `layers` are in.
void list_layers(const std::vector<Layer>& layers, const fields::FlatLayer<const Layer&>& parent, FlatLayers& flat) {
    for (const Layer& layer : layers) {
        fields::FlatLayer<const Layer&> entry{layer, layer.appearance.inside(parent.appearance), parent.group_names,
                                              parent.group};
        (layer.kind == LayerKind::group ? flat.groups : flat.layers).push_back(entry);
        if (layer.kind != LayerKind::group) continue;
        entry.group_names.push_back(layer.name);
        entry.group = static_cast<int>(flat.groups.size()) - 1;
        list_layers(layer.layers, entry, flat);
    }
}

// A level is compressed once and shipped many times, but the hardest settings would take minutes over a huge one.
int effort_for(std::size_t bytes, Compression compression) {
    constexpr std::size_t small = 1 << 20;
    constexpr int usual = -1, hardest_zlib = 9, hardest_zstd = 19;
    return bytes > small ? usual : compression == Compression::zstd ? hardest_zstd : hardest_zlib;
}

std::string encode_level(Document& document, const LevelOptions& options) {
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
    for (const Value block : owner[rows_key]) bytes += block.text().size();
    for (const Value chunk : owner["chunks"]) bytes += bytes_of_cells(chunk);
    return bytes;
}

}  // namespace

std::string write_level(const Map& map, const Level& level, const LevelOptions& options, const Path& output_folder) {
    return locating({map.file, 1}, [&] {
        Document document;
        const Layer top;
        FlatLayers flat;
        list_layers(map.layers, {top}, flat);
        const RecordWriter::File file{document, output_folder, area_of_rows(map, level.area)};
        RecordWriter root{file};
        root.field(format_key, format_name);
        root.field(version_key, tlvl::format::version);
        fields::level_file(root, map, level, std::as_const(flat));
        document.root = root.finish();
        return encode_level(document, options);
    });
}

std::string rewrite_level(const Source& source, const LevelOptions& options, const Path& output_folder) {
    return locating({source.file, 1}, [&] {
        Document document = read_level_document(source);
        rebase_paths(document, to_path(source.file).parent_path(), output_folder);
        return encode_level(document, options);
    });
}

std::vector<SectionSize> level_sections(const Source& source) {
    return locating({source.file, 1}, [&]() -> std::vector<SectionSize> {
        using namespace tlvl::format;
        const std::optional<Source> unwrapped = unwrap_level(source);
        const Source& plain = unwrapped ? *unwrapped : source;
        if (plain.syntax() == Syntax::json) return {};
        Sections sections;
        require_no_error(open(plain.bytes, sections));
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
