#include "read/input.hpp"

#include "base/text.hpp"
#include "read/grid/grid_readers.hpp"
#include "read/json/json_syntax.hpp"
#include "read/locating.hpp"
#include "read/tiled/tiled_map.hpp"

namespace tilec {
namespace {

bool starts_in_legend(const Source& source, const GridSettings& settings) {
    const std::string_view text = trim(source.text());
    const std::vector<LegendEntry> legend = full_legend(settings);
    return std::ranges::all_of(text.substr(0, text.find_first_of("\r\n")), [&](char c) {
        return std::ranges::find(legend, c, &LegendEntry::character) != legend.end();
    });
}

// The JSON of other editors has `layers` too, and advice about Tiled's fields would not help its users.
void require_tiled_keys(const Source& source) {
    const std::string_view text = source.text();
    // Tiled writes these keys last, so the search starts at the end.
    for (const std::string_view key : {R"("tilewidth")", R"("tilelayer")", R"("tileset")", R"("template")"})
        if (text.rfind(key) != std::string_view::npos) return;
    source.refuse_conflict_markers();
    throw find_json_syntax_error(source).value_or(
        Failure{Code::map_invalid, "the JSON is not a map in Tiled's format, nor a grid that tilec reads",
                "If another editor wrote it, export it from there as a Tiled map (TMX or JSON)."});
}

Map load_json(Source& source, Library& library, const GridSettings& settings, const Path& types_file,
              LostTilesets lost) {
    switch (find_json_kind(source.text())) {
    case JsonKind::rows: return read_rows_json(source, library, settings);
    case JsonKind::layers: return read_layers_json(source, library, settings);
    case JsonKind::editor: return read_editor_json(source, library);
    case JsonKind::level:
        throw Failure{Code::map_invalid, "the file is a level that tilec wrote, not a map", "Name the map instead."};
    default: require_tiled_keys(source); return read_tiled_map(std::move(source), library, types_file, lost);
    }
}

Map load_text(const Source& source, Library& library, const GridSettings& settings) {
    source.refuse_conflict_markers();
    if (const std::string extension = to_lower(to_text(to_path(source.file).extension()));
        extension == ".tmx" || extension == ".tmj" || extension == ".json")
        throw Failure{Code::syntax_error, "the file is neither XML nor JSON, so it is not a Tiled map",
                      "Name a map, or restore this one from version control."};
    const bool is_agk = starts_like_agk(source.text()) && !starts_in_legend(source, settings);
    return is_agk ? read_agk_grid(source, library) : read_text_grid(source, library, settings);
}

// Rule layers have names such as "input_Ground", "InputNot2_Walls" and "output_Ground".
bool has_rule_prefix(const Layer& layer, std::string_view prefix) {
    const std::string name = to_lower(layer.name);
    return name.starts_with(prefix) && name.find('_') != std::string::npos;
}

}  // namespace

bool is_automapping_rules(const Map& map) {
    bool has_input = false, has_output = false;
    for_each_layer(map.layers, [&](const Layer& layer) {
        has_input = has_input || has_rule_prefix(layer, "input");
        has_output = has_output || has_rule_prefix(layer, "output");
    });
    return has_input && has_output;
}

Map load_map(Source source, Library& library, const GridSettings& settings, const Path& types_file, LostTilesets lost) {
    source.decode_xml();
    source.require_text();
    return locating({source.file, 1}, [&] {
        // A legend may give a meaning to the brackets that XML and JSON start with.
        const bool is_text =
            source.syntax() == Syntax::other || (source.file.ends_with(".txt") && starts_in_legend(source, settings));
        if (is_text) return load_text(source, library, settings);
        if (source.syntax() == Syntax::json) return load_json(source, library, settings, types_file, lost);
        return read_tiled_map(std::move(source), library, types_file, lost);
    });
}

}  // namespace tilec
