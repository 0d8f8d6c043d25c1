#include "read/grid/grid_map.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/grid/grid_readers.hpp"
#include "read/tiled/resolve.hpp"

#include <fmt/core.h>
#include <map>
#include <unordered_set>

namespace tilec {
namespace {

// A tileset without an image has only the tiles that it lists.
void add_missing_tiles(Tileset& tileset, const std::vector<Layer>& layers) {
    std::unordered_set<std::uint32_t> listed;
    for (const Tile& tile : tileset.tiles) listed.insert(tile.id + 1);
    for (const Layer& layer : layers)
        layer.tiles.for_each([&](Cell, Gid id) {
            if (!listed.insert(id.number()).second) return;
            limits::require(std::ssize(listed), limits::tiles, "the number of different ids");
            tileset.tiles.push_back(tile_with_role(id.number(), ""));
        });
    std::ranges::stable_sort(tileset.tiles, {}, &Tile::id);
}

}  // namespace

void Rows::add(std::uint32_t id) {
    limits::require(std::ssize(cells_) + 1, limits::cells, "the number of cells");
    cells_.emplace_back(id);
}

void Rows::end_row(int line) {
    const auto length = static_cast<int>(cells_.size() - row_start_);
    limits::require(length, limits::cell_index, "the number of columns", {"", line});
    limits::require(std::ssize(rows_) + 1, limits::cell_index, "the number of rows", {"", line});
    rows_.push_back({length, line});
    row_start_ = cells_.size();
}

void Rows::require_rectangle(std::optional<int> width) const {
    if (cells_.empty()) throw Failure{Code::map_invalid, "the grid has no cells", "Give it at least one row."};
    std::map<int, int> rows_by_length;
    int commonest = rows_.front().length;
    for (const Row& row : rows_)
        if (++rows_by_length[row.length] > rows_by_length[commonest]) commonest = row.length;
    const int wanted = width.value_or(commonest);
    const auto odd = std::ranges::find_if(rows_, [&](const Row& row) { return row.length != wanted; });
    if (odd == rows_.end()) return;
    throw Failure{Code::map_invalid,
                  fmt::format("row {} has {}, but {} {}", odd - rows_.begin(),
                              count_of(static_cast<std::size_t>(odd->length), "cell"),
                              width ? "the width is" : "the other rows have", wanted),
                  "Make every row the same length.",
                  {"", odd->line}};
}

void Rows::require_height(int wanted) const {
    if (height() == wanted) return;
    throw Failure{Code::map_invalid,
                  fmt::format("the grid has {}, but the height is {}", count_of(rows_.size(), "row"), wanted),
                  "Add or remove rows, or correct the height.",
                  {"", rows_[static_cast<std::size_t>(std::min(wanted, height() - 1))].line}};
}

void Rows::require_known(const Tileset& tileset, std::string_view remedy) const {
    const auto unknown =
        std::ranges::find_if(cells_, [&](Gid id) { return !id.empty() && !tileset.has(id.number() - 1); });
    if (unknown == cells_.end()) return;
    const std::ptrdiff_t index = unknown - cells_.begin(), row = index / width();
    throw Failure{Code::map_invalid,
                  fmt::format("id {} at column {}, row {} has no type", unknown->number(), index % width(), row),
                  std::string{remedy},
                  {"", rows_[static_cast<std::size_t>(row)].line}};
}

Layer Rows::take_layer(std::string name) {
    Layer layer{.line = rows_.front().line, .name = std::move(name)};
    layer.tiles.chunks.push_back({{0, 0, width(), height()}, std::move(cells_)});
    return layer;
}

Property text_property(std::string name, std::string_view value) {
    return {.name = std::move(name), .value = std::string{value}};
}

Tile tile_with_role(std::uint32_t grid_id, std::string_view role) {
    constexpr auto kinds_of_collision = spellings("solid", "platform", "hazard", "ladder");
    Tile tile{.id = grid_id - 1, .line = 1};
    if (std::ranges::count(kinds_of_collision, role) > 0) tile.properties.push_back(text_property("collision", role));
    else tile.class_name = role;
    return tile;
}

Map finish_grid_map(Map map, Tileset tileset, int tile_size, Library& library) {
    const CellRect area = map.layers.front().tiles.bounds();
    map.geometry = {.width = area.width, .height = area.height, .tile_width = tile_size, .tile_height = tile_size};
    map.from_grid = true;
    sort_properties(map.properties);

    tileset.file = map.file;
    tileset.line = 1;
    tileset.name = grid_tileset;
    tileset.tile_width = tileset.tile_height = tile_size;
    if (tileset.is_collection()) add_missing_tiles(tileset, map.layers);
    map.tilesets.push_back({.tileset = resolve(std::move(tileset), *map.project, library), .line = 1});
    resolve(map, library);
    return map;
}

}  // namespace tilec
