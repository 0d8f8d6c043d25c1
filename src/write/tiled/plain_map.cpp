#include "write/tiled/plain_map.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace tilec {
namespace {

CellRect finite_area(const Map& map) {
    CellRect area = map.area().united({0, 0, 1, 1});
    // A move by an odd number of cells would swap the shifted and the unshifted rows.
    if (map.geometry.is_staggered()) area = area.united({area.x & ~1, area.y & ~1, 1, 1});
    return area;
}

// How far objects move, in their own coordinates, when `origin` becomes the first cell.
Point object_shift(const Geometry& geometry, Cell origin) {
    if (geometry.is_staggered()) return geometry.anchor({0, 0}) - geometry.anchor(origin);
    const int column = geometry.orientation == Orientation::isometric ? geometry.tile_height : geometry.tile_width;
    return {static_cast<double>(-origin.x) * column, static_cast<double>(-origin.y) * geometry.tile_height};
}

}  // namespace

Map make_plain(const Map& map, Losses& losses) {
    const CellRect area = finite_area(map);
    const Cell origin{area.x, area.y};
    Map plain = map;
    plain.infinite = false;
    plain.geometry.width = area.width;
    plain.geometry.height = area.height;
    plain.layers.clear();
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::group && (!layer.properties.empty() || !layer.class_name.empty()))
            losses.add("the classes and properties of groups", quote(layer.name), layer.line);
    });

    std::int64_t cells = 0;
    for (const PlacedLayer& placed : flatten(map.layers)) {
        Layer& layer = plain.layers.emplace_back(*placed.layer);
        layer.appearance = placed.appearance;
        for (Object& object : layer.objects) object.position = object.position + object_shift(map.geometry, origin);
        if (layer.kind == LayerKind::image)
            layer.appearance.offset =
                layer.appearance.offset + plain.geometry.anchor({0, 0}) - map.geometry.anchor(origin);
        if (layer.kind != LayerKind::tiles) continue;
        limits::require(cells += area.count(), limits::cells, "the number of cells, once the map is finite",
                        map.at(layer.line));
        note_cells_outside(layer, area, losses);
        layer.tiles.chunks = {layer.tiles.copy(area)};
        layer.tiles.chunks.front().area = plain.area();
    }
    return plain;
}

void note_cells_outside(const Layer& layer, const CellRect& area, Losses& losses) {
    if (area.united(layer.tiles.bounds()) == area) return;
    bool any = false;
    layer.tiles.for_each([&](Cell cell, Gid) { any = any || !area.contains(cell); });
    if (any) losses.add("tiles outside the map", "layer " + quote(layer.name), layer.line);
}

}  // namespace tilec
