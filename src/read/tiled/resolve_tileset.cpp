#include "base/limits.hpp"
#include "read/locating.hpp"
#include "read/tiled/field.hpp"
#include "read/tiled/resolve.hpp"
#include "read/tiled/resolve_object.hpp"

#include <fmt/core.h>
#include <utility>

namespace tilec {
namespace {

void measure_sheet(Tileset& tileset) {
    if (tileset.tile_width <= 0 || tileset.tile_height <= 0)
        throw Failure{Code::map_invalid, fmt::format("tileset {} has an image but no tile size", quote(tileset.name)),
                      "Give it a tilewidth and a tileheight above 0."};
    if (tileset.image.best_width() == 0 || tileset.image.best_height() == 0) return;
    const auto fit = [&](std::int64_t pixels, int size) {
        return std::max<std::int64_t>((pixels - tileset.margin + tileset.spacing) / (size + tileset.spacing), 0);
    };
    const std::int64_t columns = fit(tileset.image.best_width(), tileset.tile_width);
    const std::int64_t count = columns * fit(tileset.image.best_height(), tileset.tile_height);
    limits::require(count, Gid::max_number, "the number of tiles in a tileset");
    tileset.columns = static_cast<int>(columns);
    tileset.tile_count = static_cast<int>(count);
}

// Tiled refuses a JSON tileset whose tiles have no size, though it writes such collections as XML.
void measure_collection(Tileset& tileset) {
    tileset.tile_count = static_cast<int>(tileset.tiles.size());
    tileset.tile_width = std::max(tileset.tile_width, 1);
    tileset.tile_height = std::max(tileset.tile_height, 1);
}

// Tiled builds a missing animation from these properties, which some games used before it had animations.
void add_old_animation(Tile& tile) {
    constexpr int milliseconds_per_unit = 10;
    while (const Property* frame =
               find_exactly(tile.properties, fmt::format("animation-frame{}", tile.animation.size()))) {
        const Property* delay = find_exactly(tile.properties, fmt::format("animation-delay{}", tile.animation.size()));
        if (!delay) return;
        const auto whole = [](const Property& property) {
            return static_cast<int>(std::clamp(property.number().value_or(0), 0.0, 1e8));
        };
        tile.animation.push_back({static_cast<std::uint32_t>(whole(*frame)), whole(*delay) * milliseconds_per_unit});
    }
}

// A merge can leave a tile described twice. As in Tiled, the later description adds to the earlier one.
void merge_repeated_tiles(std::vector<Tile>& tiles) {
    if (std::ranges::adjacent_find(tiles, std::greater_equal{}, &Tile::id) == tiles.end()) return;
    std::unordered_map<std::uint32_t, std::size_t> positions;
    for (Tile& tile : std::exchange(tiles, {})) {
        const auto [position, is_new] = positions.try_emplace(tile.id, tiles.size());
        if (is_new) tiles.emplace_back();
        Tile& earlier = tiles[position->second];
        inherit(tile.properties, earlier.properties, Origin::own);
        if (tile.image.empty()) tile.image = std::move(earlier.image);
        if (tile.animation.empty()) tile.animation = std::move(earlier.animation);
        if (!tile.shapes) tile.shapes = std::move(earlier.shapes);
        earlier = std::move(tile);
    }
}

void resolve_tile(Tile& tile, ObjectResolver& resolver, Library& library) {
    library.inspect(tile.image);
    if (tile.shapes) {
        inherit(tile.properties, std::exchange(tile.shapes->properties, {}), Origin::own);
        for (Object& shape : tile.shapes->objects) {
            apply_template_fields(shape);
            resolver.resolve(shape, nullptr);
        }
    }
    if (tile.animation.empty() && !tile.properties.empty()) add_old_animation(tile);
    resolver.inheritance.resolve(tile, Use::tile, resolver.folder);
}

}  // namespace

std::shared_ptr<const Tileset> resolve(Tileset tileset, const Project& project, Library& library) {
    locating({tileset.file, tileset.line}, [&] {
        ObjectResolver resolver{project, tileset.file};
        merge_repeated_tiles(tileset.tiles);
        library.inspect(tileset.image);
        if (tileset.is_collection()) measure_collection(tileset);
        else measure_sheet(tileset);
        resolver.inheritance.resolve(tileset, Use::tileset, resolver.folder);
        for (Tile& tile : tileset.tiles) resolve_tile(tile, resolver, library);
        for (WangSet& set : tileset.wang_sets) {
            resolver.inheritance.resolve(set, Use::wang_set, resolver.folder);
            for (WangColour& colour : set.colours)
                resolver.inheritance.resolve(colour, Use::wang_colour, resolver.folder);
        }
        tileset.index_tiles();
    });
    return std::make_shared<const Tileset>(std::move(tileset));
}

}  // namespace tilec
