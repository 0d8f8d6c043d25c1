#include "write/grid/types.hpp"

#include "base/text.hpp"

#include <utility>

namespace tilec {
namespace {

void note_markers(std::map<std::uint32_t, TileType>& types, GridSource& source, const std::vector<Marker>& markers,
                  Role role) {
    for (const Marker& marker : markers) {
        const MapPart& from = source.provenance.of(marker);
        if (marker.object_id || !from.layer || !source.area.contains(marker.cell)) continue;
        if (from.layer != source.main) {
            source.losses.add("markers on a second layer", quote(from.layer->name), from.line);
            continue;
        }
        const auto found = types.find(source.tiles.cells[source.tiles.index(marker.cell)].number());
        if (found == types.end()) continue;
        found->second.is_marker = true;
        if (found->second.tile.class_name.empty()) found->second.tile.class_name = name_of(role);
    }
}

}  // namespace

bool TileType::is_solid() const {
    if (kind) return kind == Role::solid;
    const Property *solid = find_property(tile.properties, "solid"),
                   *collision = find_property(tile.properties, "collision");
    return !is_placed &&
           ((solid && solid->is_true()) || (collision && equal_ignoring_case(collision->text(), "solid")));
}

std::map<std::uint32_t, TileType> tile_types(GridSource& source, bool keeps_mixed) {
    std::map<std::uint32_t, TileType> types;
    for (const MapTileset& entry : source.map.tilesets)
        for (const Tile& tile : entry.tileset->tiles) types[entry.first_gid + tile.id].tile = tile;

    for (std::size_t i = 0; i < source.tiles.cells.size(); ++i) {
        const Coverage coverage = source.collision.cells[i];
        const std::uint32_t number = source.tiles.cells[i].number();
        if (coverage == Coverage::mixed && keeps_mixed && number != 0) continue;
        if (coverage == Coverage::mixed) source.losses.add(mixed_cells, source.place(i));
        std::optional<Role> kind;
        if (number != 0) {
            TileType& type = types[number];
            if (!std::exchange(type.is_placed, true)) {
                type.kind = role_of(coverage);
                type.tile.id = source.map.tile(Gid{number}).id;
            }
            kind = type.kind;
        }
        if (kind != role_of(coverage) && coverage != Coverage::mixed)
            source.losses.add("collision that does not follow from the tiles of one layer", source.place(i));
    }
    note_markers(types, source, source.level.starts, Role::start);
    note_markers(types, source, source.level.goals, Role::goal);
    note_markers(types, source, source.level.coins, Role::coin);
    return types;
}

}  // namespace tilec
