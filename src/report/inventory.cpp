#include "report/inventory.hpp"

namespace tilec {
namespace {

void append(std::vector<IdRange>& ranges, std::uint32_t first, std::uint32_t last) {
    if (!ranges.empty() && ranges.back().last + 1 >= first) ranges.back().last = last;
    else ranges.push_back({first, last});
}

TileUse sort_out(const Tileset& tileset, std::vector<std::uint32_t> used) {
    std::erase_if(used, [&](std::uint32_t id) { return !tileset.has(id); });
    std::ranges::sort(used);
    TileUse use;
    for (const std::uint32_t id : used) append(use.used, id, id);
    if (tileset.is_collection()) {
        for (const std::uint32_t position : tileset.by_id)
            if (const std::uint32_t id = tileset.tiles[position].id; !std::ranges::binary_search(used, id))
                append(use.unused, id, id);
        return use;
    }
    std::uint32_t next = 0;
    for (const IdRange range : use.used) {
        if (range.first > next) use.unused.push_back({next, range.first - 1});
        next = range.last + 1;
    }
    if (const auto count = static_cast<std::uint32_t>(tileset.tile_count); next < count)
        use.unused.push_back({next, count - 1});
    return use;
}

}  // namespace

Inventory take_inventory(const Map& map, std::span<const std::uint32_t> used_tiles) {
    Inventory inventory{flatten(map.layers)};
    for (const PlacedLayer& placed : inventory.layers) {
        std::size_t& count = inventory.contents.emplace_back(placed.layer->objects.size());
        placed.layer->tiles.for_each([&](Cell, Gid gid) { count += gid.empty() ? 0 : 1; });
        for (const Object& object : placed.layer->objects) ++inventory.objects_by_class[object.class_name];
    }

    std::vector<std::vector<std::uint32_t>> used(map.tilesets.size());
    for (const std::uint32_t number : used_tiles) {
        const TileRef tile = map.tile(Gid{number});
        if (!tile) continue;
        std::vector<std::uint32_t>& ids = used[tile.owner - map.tilesets.data()];
        ids.push_back(tile.id);
        if (const Tile* data = tile.data())
            for (const Frame& frame : data->animation) ids.push_back(frame.tile);
    }
    for (std::size_t i = 0; i < used.size(); ++i)
        inventory.tilesets.push_back(sort_out(*map.tilesets[i].tileset, std::move(used[i])));
    return inventory;
}

std::map<std::string_view, std::size_t> count_mechanics(const Level& level) {
    std::map<std::string_view, std::size_t> counts{{"spring", level.springs.size()},
                                                   {"teleport", level.teleports.size()},
                                                   {"gate", level.gates.size()},
                                                   {"moving-platform", level.moving_platforms.size()},
                                                   {"moving-hazard", level.moving_hazards.size()},
                                                   {"breakable", level.breakables.size()},
                                                   {"zone", level.zones.size()},
                                                   {"turning-wall", level.turning_walls.size()},
                                                   {"needed", level.goal_needs.size()}};
    std::erase_if(counts, [](const auto& each) { return each.second == 0; });
    return counts;
}

std::size_t count_ids(std::span<const IdRange> ranges) {
    std::size_t count = 0;
    for (const IdRange range : ranges) count += range.last - range.first + 1;
    return count;
}

}  // namespace tilec
