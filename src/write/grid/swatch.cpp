#include "write/grid/swatch.hpp"

#include "base/image_codec.hpp"
#include "level/role.hpp"

namespace tilec {
namespace {

std::optional<Colour> colour_of_role(const Tile& tile) {
    const Property* collision = find_property(tile.properties, "collision");
    switch (from_name<Role>(collision ? collision->text() : tile.class_name).value_or(Role::spring)) {
    case Role::solid: return Colour{96, 96, 112};
    case Role::platform: return Colour{176, 128, 72};
    case Role::hazard: return Colour{216, 56, 48};
    case Role::ladder: return Colour{144, 104, 200};
    case Role::start: return Colour{56, 176, 88};
    case Role::goal: return Colour{56, 128, 224};
    case Role::coin: return Colour{240, 200, 40};
    default: return std::nullopt;
    }
}

Image swatch(Colour colour, int size) {
    std::vector<std::uint8_t> rgba;
    for (int i = 0; i < size * size; ++i)
        rgba.insert(rgba.end(), {colour.red, colour.green, colour.blue, colour.alpha});
    return {.width = size, .height = size, .format = "png", .embedded = encode_png(rgba, {size, size})};
}

}  // namespace

Colour colour_of(const Tile& tile) {
    if (const Property* own = find_property(tile.properties, "color"))
        if (const auto colour = parse_colour(own->text())) return *colour;
    const auto channel = [&](std::uint32_t step) { return static_cast<std::uint8_t>(64 + (tile.id + 1) * step % 160); };
    return colour_of_role(tile).value_or(Colour{channel(67), channel(101), channel(139)});
}

Map with_swatches(Map map) {
    constexpr int largest = 256;
    for (MapTileset& entry : map.tilesets) {
        if (!entry.tileset->is_collection()) continue;
        Tileset painted = *entry.tileset;
        for (Tile& tile : painted.tiles) tile.image = swatch(colour_of(tile), std::min(painted.tile_width, largest));
        entry.tileset = std::make_shared<const Tileset>(std::move(painted));
    }
    return map;
}

}  // namespace tilec
