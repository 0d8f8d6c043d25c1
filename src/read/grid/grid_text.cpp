#include "base/limits.hpp"
#include "read/grid/grid_map.hpp"
#include "read/grid/grid_readers.hpp"
#include "read/locating.hpp"
#include "read/tiled/field.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct Line {
    std::string_view text;
    int number;
};

// Without their ends, and without the empty lines before the grid or the blank ones after it.
std::vector<Line> lines_of(const Source& source) {
    std::string_view rest = source.text();
    const std::size_t content_end = rest.find_last_not_of(" \t\r\n");
    rest = rest.substr(0, rest.find_first_of("\r\n", content_end));
    std::vector<Line> lines;
    for (int number = 1; !rest.empty(); ++number) {
        limits::require(std::ssize(lines), limits::cell_index, "the number of rows", {"", number});
        const std::string_view text{rest.begin(),
                                    std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; })};
        if (!text.empty() || !lines.empty()) lines.push_back({text, number});
        rest.remove_prefix(text.size());
        rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    }
    return lines;
}

bool are_equally_long(const std::vector<Line>& lines) {
    return std::ranges::all_of(lines, [&](const Line& line) { return line.text.size() == lines.front().text.size(); });
}

// Spaces at the end of a row are cells, unless the rows are even without them.
std::vector<Line> without_stray_spaces(const std::vector<Line>& lines) {
    std::vector<Line> trimmed = lines;
    for (Line& line : trimmed) line.text = line.text.substr(0, line.text.find_last_not_of(" \t") + 1);
    return are_equally_long(trimmed) ? trimmed : lines;
}

Failure unknown_character(const Line& line, std::size_t column) {
    std::size_t length = 1;
    while (column + length < line.text.size() && (line.text[column + length] & 0xc0) == 0x80) ++length;
    return {Code::map_invalid,
            fmt::format("the character {} at column {} is not in the legend", quote(line.text.substr(column, length)),
                        column),
            "Correct it, or give it a role in the legend in tilec.toml.",
            {"", line.number}};
}

// Calls `visit` for the trimmed text between each two commas. A comma at the very end starts no value.
template <class Visit>
void for_each_value(std::string_view line, Visit&& visit) {
    for (line = trim(line); !line.empty();) {
        const std::size_t comma = std::min(line.find(','), line.size());
        visit(trim(line.substr(0, comma)));
        line.remove_prefix(std::min(comma + 1, line.size()));
    }
}

struct AgkHeader {
    int width = 0, height = 0, tile_size = 0;
    Tileset tileset;  // Its tile count is the number of flags.
};

AgkHeader read_agk_header(const Line& line, const Path& folder) {
    AgkHeader header;
    Tileset& tileset = header.tileset;
    int index = 0;
    for_each_value(line.text, [&](std::string_view text) {
        switch (index++) {
        case 0: header.width = static_cast<int>(Field{"width", text}.integer(1, limits::cell_index)); break;
        case 1: header.height = static_cast<int>(Field{"height", text}.integer(1, limits::cell_index)); break;
        case 2: header.tile_size = static_cast<int>(Field{"tile size", text}.integer(1, limits::tile_size)); break;
        case 3: tileset.image = {.source = FileRef::resolve(text, folder), .line = line.number}; break;
        default:
            limits::require(++tileset.tile_count, limits::tiles, "the number of tiles");
            if (const auto id = static_cast<std::uint32_t>(tileset.tile_count); Field{"blocks", text}.flag())
                tileset.tiles.push_back(tile_with_role(id, "solid"));
            else if (tileset.is_collection()) tileset.tiles.push_back(tile_with_role(id, ""));
        }
    });
    if (index < 3 || parse_real(to_text(to_path(tileset.image.source.path).filename())))
        throw Failure{Code::map_invalid, "the first line is not an AppGameKit header: width, height, tile size, image",
                      "Add that line. Rows of numbers alone do not say how large the tiles are, or which block."};
    tileset.index_tiles();
    return header;
}

}  // namespace

Map read_text_grid(const Source& source, Library& library, const GridSettings& settings) {
    Tileset tileset;
    std::array<std::optional<std::uint32_t>, 256> ids;
    std::uint32_t next_id = 1;
    for (const LegendEntry& entry : full_legend(settings)) {
        const std::uint32_t id = entry.is_empty() ? 0 : next_id++;
        ids[static_cast<unsigned char>(entry.character)] = id;
        if (entry.is_empty()) continue;
        Properties& properties = tileset.tiles.emplace_back(tile_with_role(id, entry.role)).properties;
        properties.push_back(text_property(std::string{character_property}, {&entry.character, 1}));
        sort_properties(properties);
    }

    const std::vector<Line> lines = without_stray_spaces(lines_of(source));
    limits::require(std::ssize(lines) * std::ssize(lines.front().text), limits::cells, "the number of cells");
    Rows rows;
    for (const Line& line : lines) {
        limits::require(std::ssize(line.text), limits::cell_index, "the number of columns", {"", line.number});
        for (std::size_t column = 0; column < line.text.size(); ++column) {
            const std::optional<std::uint32_t> id = ids[static_cast<unsigned char>(line.text[column])];
            if (!id) throw unknown_character(line, column);
            rows.add(*id);
        }
        rows.end_row(line.number);
    }
    rows.require_rectangle();

    Map map;
    map.file = source.file;
    map.layers.push_back(rows.take_layer(std::string{main_layer}));
    return finish_grid_map(std::move(map), std::move(tileset), settings.tile_size, library);
}

bool starts_like_agk(std::string_view text) {
    text = trim(text);
    return parse_integer(trim(text.substr(0, text.find_first_of(",\r\n")))) && text.find(',') < text.find('\n');
}

Map read_agk_grid(const Source& source, Library& library) {
    std::optional<AgkHeader> header;
    Rows rows;
    for (const Line& line : lines_of(source)) {
        if (trim(line.text).empty()) continue;
        locating({"", line.number}, [&] {
            if (!header) {
                header = read_agk_header(line, to_path(source.file).parent_path());
                return;
            }
            for_each_value(line.text, [&](std::string_view text) { rows.add(Field{"id", text}.tile_id()); });
            rows.end_row(line.number);
        });
    }
    rows.require_rectangle(header->width);
    rows.require_height(header->height);
    if (header->tileset.tile_count > 0)
        rows.require_known(header->tileset, "Correct it, or add a 0 or 1 for it to the first line.");

    Map map;
    map.file = source.file;
    map.properties.push_back(text_property("tilec.mode", "top-down"));
    map.layers.push_back(rows.take_layer(std::string{main_layer}));
    return finish_grid_map(std::move(map), std::move(header->tileset), header->tile_size, library);
}

}  // namespace tilec
