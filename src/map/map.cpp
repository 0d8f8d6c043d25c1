#include "map/map.hpp"

#include <set>

namespace tilec {

TileRef Map::tile(Gid gid) const {
    const auto after = std::ranges::upper_bound(tilesets, gid.number(), {}, &MapTileset::first_gid);
    if (gid.empty() || after == tilesets.begin()) return {};
    const MapTileset& owner = *std::prev(after);
    return {&owner, gid.number() - owner.first_gid};
}

CellRect Map::area() const {
    CellRect painted;
    if (infinite) for_each_layer(layers, [&](const Layer& layer) { painted = painted.united(layer.tiles.bounds()); });
    return painted.empty() ? CellRect{0, 0, geometry.width, geometry.height} : painted;
}

std::vector<std::string> Map::dependencies() const {
    std::set<std::string> files{project->files.begin(), project->files.end()};
    const auto add_templates = [&](const Layer& layer) {
        for (const Object& object : layer.objects)
            if (object.from_template) files.insert(object.from_template->file);
    };
    for_each_layer(layers, add_templates);
    for (const MapTileset& entry : tilesets) {
        if (entry.source.is_local()) files.insert(entry.tileset->file);
        for (const Tile& tile : entry.tileset->tiles)
            if (tile.shapes) add_templates(*tile.shapes);
    }
    return {files.begin(), files.end()};
}

}  // namespace tilec
