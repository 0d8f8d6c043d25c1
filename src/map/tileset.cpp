#include "map/tileset.hpp"

#include <numeric>

namespace tilec {

void Tileset::index_tiles() {
    by_id.resize(tiles.size());
    std::iota(by_id.begin(), by_id.end(), 0U);
    std::ranges::stable_sort(by_id, {}, [&](std::uint32_t position) { return tiles[position].id; });
}

const Tile* Tileset::find(std::uint32_t id) const {
    const auto found =
        std::ranges::lower_bound(by_id, id, {}, [&](std::uint32_t position) { return tiles[position].id; });
    return found != by_id.end() && tiles[*found].id == id ? &tiles[*found] : nullptr;
}

bool Tileset::has(std::uint32_t id) const {
    if (is_collection()) return find(id) != nullptr;
    return tile_count == 0 || id < static_cast<std::uint32_t>(tile_count);
}

std::uint32_t Tileset::id_range() const {
    return std::max(static_cast<std::uint32_t>(tile_count), by_id.empty() ? 0 : tiles[by_id.back()].id + 1);
}

const Image* Tileset::image_of(std::uint32_t id) const {
    if (!is_collection()) return has(id) ? &image : nullptr;
    const Tile* tile = find(id);
    return tile && !tile->image.empty() ? &tile->image : nullptr;
}

CellRect Tileset::pixels_of(std::uint32_t id) const {
    if (is_collection()) {
        const Tile* tile = find(id);
        if (tile && !tile->part.empty()) return tile->part;
        if (tile && tile->image.best_width() > 0) return {0, 0, tile->image.best_width(), tile->image.best_height()};
    }
    if (is_collection() || columns <= 0 || !has(id)) return {0, 0, tile_width, tile_height};
    const auto start = [&](std::int64_t index, int size) {
        return static_cast<int>(std::min<std::int64_t>(margin + index * (size + spacing), 1 << 30));
    };
    return {start(id % columns, tile_width), start(id / columns, tile_height), tile_width, tile_height};
}

}  // namespace tilec
