#include "base/limits.hpp"
#include "base/text.hpp"
#include "map/tile_table.hpp"
#include "read/locating.hpp"
#include "read/tiled/resolve.hpp"
#include "read/tiled/resolve_object.hpp"

#include <fmt/core.h>
#include <limits>
#include <utility>

namespace tilec {
namespace {

void require_sizes(const Map& map) {
    const Geometry& geometry = map.geometry;
    const auto require = [](int size, std::string_view name) {
        if (size <= 0)
            throw Failure{Code::map_invalid, fmt::format("the map's '{}' is missing or 0", name),
                          "Give it a value above 0. If the file is not a map, leave it out."};
    };
    require(geometry.tile_width, "tilewidth");
    require(geometry.tile_height, "tileheight");
    if (!map.infinite) {
        require(geometry.width, "width");
        require(geometry.height, "height");
        limits::require(map.area().count(), limits::cells, "the number of cells");
    }
    if (geometry.orientation == Orientation::oblique &&
        geometry.tile_width * geometry.tile_height == geometry.skew_x * geometry.skew_y)
        throw Failure{Code::map_invalid, "the map's skew flattens its cells to a line", "Change skewx or skewy."};
}

class MapResolver {
public:
    MapResolver(Map& map, Library& library) : map_{map}, library_{library}, objects_{*map.project, map.file} {}

    void resolve(LostTilesets lost) {
        require_sizes(map_);
        for (MapTileset& entry : map_.tilesets)
            if (!entry.tileset) locating({map_.file, entry.line}, [&] { load_tileset(entry, lost); });
        std::ranges::stable_sort(map_.tilesets, {}, &MapTileset::first_gid);
        for (MapTileset& entry : map_.tilesets)
            if (!entry.tileset) entry.tileset = stand_in_for(entry);
        objects_.inheritance.resolve(map_, Use::map, objects_.folder);
        for_each_layer(map_.layers, [&](Layer& layer) {
            objects_.inheritance.resolve(layer, Use::layer, objects_.folder);
            library_.inspect(layer.image);
            map_.next_layer_id = std::max(map_.next_layer_id, layer.id + 1);
            for (Object& object : layer.objects) locating({"", object.line}, [&] { resolve(object); });
        });
        hand_out_ids();
    }

private:
    void load_tileset(MapTileset& entry, LostTilesets lost) {
        try {
            entry.tileset = library_.tileset(entry.source, *map_.project);
        } catch (const Failure& failure) {
            if (lost == LostTilesets::refuse || failure.finding.code != Code::tileset_missing) throw;
            map_.problems.push_back({Code::file_missing, map_.at(entry.line),
                                     failure.finding.message + ", so its tiles have no properties or shapes",
                                     "Put it back or, if the game needs only gids, switch this rule off."});
        }
    }

    // It has the tiles that the map uses, each of the size of a cell.
    std::shared_ptr<const Tileset> stand_in_for(const MapTileset& entry) {
        if (used_.empty()) {
            TileTable<std::uint8_t> used;
            for_each_layer(map_.layers, [&](const Layer& layer) {
                layer.tiles.for_each([&](Cell, Gid gid) { used[gid.number()] = 1; });
                for (const Object& object : layer.objects) used[object.gid.number()] = 1;
            });
            used_ = used.numbers();
        }
        Tileset tileset{.file = entry.source.path,
                        .line = 1,
                        .name = to_text(to_path(entry.source.path).stem()),
                        .tile_width = map_.geometry.tile_width,
                        .tile_height = map_.geometry.tile_height};
        for (auto number = std::ranges::lower_bound(used_, entry.first_gid);
             number != used_.end() && map_.tile(Gid{*number}).owner == &entry; ++number)
            tileset.tiles.push_back({.id = *number - entry.first_gid, .line = 1});
        tileset.tile_count = static_cast<int>(tileset.tiles.size());
        tileset.index_tiles();
        return std::make_shared<const Tileset>(std::move(tileset));
    }

    void resolve(Object& object) {
        map_.next_object_id = std::max(map_.next_object_id, object.id + 1);
        apply_template_fields(object);
        if (object.from_template && !object.stated.gid) {
            const auto [entry, is_new] = template_gids_.try_emplace(object.from_template.get());
            if (is_new) entry->second = gid_in_map(*object.from_template, object.line);
            object.gid = entry->second;
        }
        const TileRef tile = map_.tile(object.gid);
        if (!object.gid.empty()) object.shape = Shape::tile;
        if (tile && object.width == 0) object.width = tile.tileset().pixels_of(tile.id).width;
        if (tile && object.height == 0) object.height = tile.tileset().pixels_of(tile.id).height;
        objects_.resolve(object, tile.data());
    }

    // A template numbers its tileset in its own way, and the map need not list that tileset at all.
    Gid gid_in_map(const Template& base, int line) {
        const Gid gid = base.object.gid;
        if (gid.empty()) return {};
        if (base.tileset_source.empty() || gid.number() < base.first_gid)
            throw Failure{Code::map_invalid,
                          "the template's tile is in no tileset",
                          "Save the template again from Tiled.",
                          {base.file, base.object.line}};
        std::shared_ptr<const Tileset> tileset;
        locating({base.file, base.object.line},
                 [&] { tileset = library_.tileset(base.tileset_source, *map_.project); });
        auto entry = std::ranges::find_if(map_.tilesets, [&](const MapTileset& each) {
            return !each.source.empty() && each.tileset->file == tileset->file;
        });
        if (entry == map_.tilesets.end())
            entry = map_.tilesets.insert(entry, {first_free_gid(), tileset, base.tileset_source, line, true});
        const std::uint32_t number = entry->first_gid + gid.number() - base.first_gid;
        limits::require(number, Gid::max_number, "a tile's number");
        highest_gid_ = std::max(highest_gid_, number);
        return gid.with_number(number);
    }

    // Above every tileset, and above gids that run past the end of the last one.
    std::uint32_t first_free_gid() {
        const auto note = [&](Gid gid) { highest_gid_ = std::max(highest_gid_, gid.number()); };
        if (!std::exchange(has_scanned_, true))
            for_each_layer(map_.layers, [&](const Layer& layer) {
                layer.tiles.for_each([&](Cell, Gid gid) { note(gid); });
                for (const Object& object : layer.objects) note(object.gid);
            });
        if (map_.tilesets.empty()) return highest_gid_ + 1;
        const MapTileset& last = map_.tilesets.back();
        return std::max(highest_gid_ + 1, last.first_gid + std::max(last.tileset->id_range(), 1U));
    }

    void hand_out_ids() {
        const auto take = [](int& id, int& next) {
            next = std::max(next, 1);
            if (id == 0 && next < std::numeric_limits<int>::max()) id = next++;
        };
        for_each_layer(map_.layers, [&](Layer& layer) {
            take(layer.id, map_.next_layer_id);
            for (Object& object : layer.objects) take(object.id, map_.next_object_id);
        });
        map_.next_layer_id = std::max(map_.next_layer_id, 1);
        map_.next_object_id = std::max(map_.next_object_id, 1);
    }

    Map& map_;
    Library& library_;
    ObjectResolver objects_;
    std::unordered_map<const Template*, Gid> template_gids_;
    std::uint32_t highest_gid_ = 0;    // Of the templates and, once they have been scanned, of the layers.
    std::vector<std::uint32_t> used_;  // The numbers of all tiles, if a tileset is lost.
    bool has_scanned_ = false;
};

}  // namespace

void resolve(Map& map, Library& library, LostTilesets lost) {
    locating({map.file, map.line}, [&] { MapResolver{map, library}.resolve(lost); });
}

}  // namespace tilec
