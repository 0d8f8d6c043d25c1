#include "write/grid/source.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/grid/grid_readers.hpp"
#include "write/tiled/plain_map.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

std::string name_for(const Object& object) {
    const std::string& word = object.name.empty() ? object.class_name : object.name;
    return word.empty() ? fmt::format("id {}", object.id) : quote(word);
}

bool is_painted(const Layer& layer) {
    return std::ranges::any_of(layer.tiles.chunks,
                               [](const Chunk<Gid>& chunk) { return !std::ranges::all_of(chunk.cells, &Gid::empty); });
}

}  // namespace

std::optional<Role> role_of(Coverage coverage) {
    if (coverage == Coverage::empty || coverage == Coverage::mixed) return std::nullopt;
    return collision_roles[static_cast<std::size_t>(coverage) - 1];
}

bool is_setting(const Property& property) {
    return property.name.starts_with("tilec.");
}

GridSource::GridSource(const Map& source_map, const DerivedLevel& derived, Losses& all_losses)
    : map{source_map}, level{derived.level},
      provenance{derived.provenance}, losses{all_losses}, area{map.area().empty() ? CellRect{0, 0, 1, 1} : map.area()} {
    const Geometry& geometry = map.geometry;
    if (geometry.orientation != Orientation::orthogonal)
        losses.add(fmt::format("{} maps", name_of(geometry.orientation)));
    if (geometry.tile_width != geometry.tile_height)
        losses.add("cells that are not square", fmt::format("{} by {}", geometry.tile_width, geometry.tile_height));
    for (const PlacedLayer& placed : flatten(map.layers)) note_layer(placed);
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (!std::ranges::all_of(layer.properties, is_setting))
            losses.add("the properties of layers", quote(layer.name), layer.line);
    });
    limits::require(area.count() * std::max<std::int64_t>(std::ssize(tile_layers), 1), limits::cells,
                    "the number of cells, once the map is a grid", map.at(map.line));
    collision = level.collision.cells.copy(area);
    choose_main();
}

void GridSource::note_layer(const PlacedLayer& placed) {
    const Layer& layer = *placed.layer;
    if (layer.kind == LayerKind::image) losses.add("image layers", quote(layer.name), layer.line);
    if (layer.kind != LayerKind::tiles) return;
    tile_layers.push_back(&layer);
    if (!is_painted(layer)) return;

    const Appearance& look = placed.appearance;
    if (look.offset != Point{} || look.parallax != Point{1, 1})
        losses.add("the offset or parallax of layers", quote(layer.name), layer.line);
    if (!look.visible || look.opacity != 1 || look.tint || layer.blend_mode != "normal")
        losses.add("hidden, faded, tinted or blended layers", quote(layer.name), layer.line);
    note_cells_outside(layer, area, losses);
    layer.tiles.for_each([&](Cell cell, Gid gid) {
        if (gid.flags() != 0 && !gid.empty())
            losses.add("flipped tiles", fmt::format("column {}, row {}", cell.x, cell.y), layer.line);
    });
    for (const std::uint32_t number : numbers_in(layer))
        if (const Tile* tile = map.tile(Gid{number}).data(); tile && !tile->animation.empty())
            losses.add("animations", fmt::format("gid {}", number), layer.line);
}

void GridSource::choose_main() {
    const auto named = std::ranges::find(tile_layers, main_layer, &Layer::name);
    std::int64_t best = -1;
    for (const Layer* layer : named == tile_layers.end() ? tile_layers : std::vector{*named}) {
        Chunk<Gid> cells = layer->tiles.copy(area);
        std::int64_t agreeing = 0;
        for (std::size_t i = 0; i < cells.cells.size(); ++i)
            agreeing += cells.cells[i].empty() == (collision.cells[i] == Coverage::empty) ? 1 : 0;
        if (!is_painted(*layer)) agreeing = -1;
        if (main && agreeing <= best) continue;
        best = agreeing;
        main = layer;
        tiles = std::move(cells);
    }
    if (!main) tiles = Grid<Gid>{}.copy(area);
}

std::string GridSource::place(std::size_t index) const {
    const auto offset = static_cast<std::int64_t>(index);
    return fmt::format("column {}, row {}", area.x + offset % area.width, area.y + offset / area.width);
}

std::vector<std::uint32_t> GridSource::numbers_in(const Layer& layer) {
    std::set<std::uint32_t> numbers;
    layer.tiles.for_each([&](Cell, Gid gid) { numbers.insert(gid.number()); });
    numbers.erase(0);
    return {numbers.begin(), numbers.end()};
}

void GridSource::lose_other_layers() {
    for (const Layer* layer : tile_layers)
        if (layer != main && is_painted(*layer)) losses.add("a second tile layer", quote(layer->name), layer->line);
}

void GridSource::lose_objects(const std::unordered_set<const Object*>& held) {
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const Object& object : layer.objects) {
            if (!held.contains(&object)) losses.add("objects", name_for(object), object.line);
            else if (!object.properties.empty()) losses.add("the properties of objects", name_for(object), object.line);
        }
    });
}

void GridSource::lose_map_properties() {
    for (const Property& property : map.properties)
        if (!is_setting(property)) losses.add("the map's properties", quote(property.name), property.line);
}

void GridSource::lose_tile_properties() {
    const auto says_role = [&](const Property& property) {
        const std::string name = to_lower(property.name);
        return name == "collision" || name == "solid" || name == "color" || name == character_property ||
               std::ranges::any_of(provenance.matches, [&](const RoleMatch& match) {
                   return to_lower(match.selector).find("property:" + name) != std::string::npos;
               });
    };
    for (const std::uint32_t number : main ? numbers_in(*main) : std::vector<std::uint32_t>{})
        if (const Tile* tile = map.tile(Gid{number}).data())
            for (const Property& property : tile->properties)
                if (!says_role(property)) losses.add("the properties of tiles", quote(property.name), main->line);
}

}  // namespace tilec
