#include "read/resolve.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/classes.hpp"

#include <fmt/core.h>
#include <limits>
#include <unordered_map>
#include <utility>

namespace tilec {
namespace {

// Runs `work`, and gives a Failure without a place this one.
template <class Work>
void at(const std::string& file, int line, Work&& work) {
    try {
        work();
    } catch (Failure& failure) {
        failure.locate({file, line});
        throw;
    }
}

void apply_template_fields(Object& object) {
    object.stated.name = !object.name.empty();
    object.stated.size = object.width > 0 && object.height > 0;
    object.stated.gid = !object.gid.empty();
    if (!object.from_template) return;
    const Object& base = object.from_template->object;
    if (!object.stated.name) object.name = base.name;
    if (!object.stated.rotation) object.rotation = base.rotation;
    if (!object.stated.visible) object.visible = base.visible;
    if (!object.stated.opacity) object.opacity = base.opacity;
    if (!object.stated.size) {
        object.width = base.width;
        object.height = base.height;
    }
    if (!object.stated.shape) {
        object.shape = base.shape;
        object.points = base.points;
        object.text = base.text;
    }
    if (object.class_name.empty() && !base.class_name.empty()) {
        object.class_name = base.class_name;
        object.class_origin = Origin::from_template;
    }
}

class ObjectResolver {
public:
    ObjectResolver(const Project& project, const std::string& file)
        : inheritance{project}, folder{to_path(file).parent_path()} {}

    Inheritance inheritance;
    const Path folder;

    // The template's fields are already applied; `tile` is that of the object's gid, if it has data.
    void resolve(Object& object, const Tile* tile) {
        inheritance.complete_values(object.properties, folder);
        if (object.from_template) {
            inheritance.hand_down(object.properties, properties_of(*object.from_template), Origin::from_template);
            limits::require(points_ += std::ssize(object.points), limits::inherited,
                            "the number of points from templates");
        }
        if (tile) {
            inheritance.hand_down(object.properties, tile->properties, Origin::from_tile);
            // The defaults are those of the object's class, which need not be its tile's.
            std::erase_if(object.properties, [](const Property& each) { return each.origin == Origin::from_class; });
            if (object.class_name.empty() && !tile->class_name.empty()) {
                object.class_name = tile->class_name;
                object.class_origin = Origin::from_tile;
            }
        }
        inheritance.apply_class(object.properties, object.class_name, Use::object);
    }

private:
    const Properties& properties_of(const Template& base) {
        const auto [entry, is_new] = templates_.try_emplace(&base);
        if (is_new) {
            entry->second = base.object.properties;
            inheritance.complete_values(entry->second, to_path(base.file).parent_path());
        }
        return entry->second;
    }

    std::unordered_map<const Template*, Properties> templates_;
    std::int64_t points_ = 0;
};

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

// Tiled builds a missing animation from these properties, which some games used before it had animations.
void add_old_animation(Tile& tile) {
    constexpr int milliseconds_per_unit = 10;
    while (const Property* frame =
               find_property(tile.properties, fmt::format("animation-frame{}", tile.animation.size()))) {
        const Property* delay = find_property(tile.properties, fmt::format("animation-delay{}", tile.animation.size()));
        if (!delay) return;
        const auto whole = [](const Property& property) {
            return static_cast<int>(std::clamp(property.number().value_or(0), 0.0, 1e8));
        };
        tile.animation.push_back({static_cast<std::uint32_t>(whole(*frame)), whole(*delay) * milliseconds_per_unit});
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
    }
    if (geometry.orientation == Orientation::oblique &&
        geometry.tile_width * geometry.tile_height == geometry.skew_x * geometry.skew_y)
        throw Failure{Code::map_invalid, "the map's skew flattens its cells to a line", "Change skewx or skewy."};
}

class MapResolver {
public:
    MapResolver(Map& map, Library& library) : map_{map}, library_{library}, objects_{*map.project, map.file} {}

    void resolve() {
        require_sizes(map_);
        for (MapTileset& entry : map_.tilesets)
            if (!entry.tileset)
                at(map_.file, entry.line, [&] { entry.tileset = library_.tileset(entry.source, *map_.project); });
        std::ranges::stable_sort(map_.tilesets, {}, &MapTileset::first_gid);
        objects_.inheritance.resolve(map_, Use::map, objects_.folder);
        for_each_layer(map_.layers, [&](Layer& layer) {
            objects_.inheritance.resolve(layer, Use::layer, objects_.folder);
            library_.inspect(layer.image);
            map_.next_layer_id = std::max(map_.next_layer_id, layer.id + 1);
            for (Object& object : layer.objects) at(map_.file, object.line, [&] { resolve(object); });
        });
        hand_out_ids();
    }

private:
    void resolve(Object& object) {
        map_.next_object_id = std::max(map_.next_object_id, object.id + 1);
        apply_template_fields(object);
        if (object.from_template && !object.stated.gid) object.gid = gid_in_map(*object.from_template, object.line);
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
        at(base.file, base.object.line, [&] { tileset = library_.tileset(base.tileset_source, *map_.project); });
        auto entry = std::ranges::find_if(map_.tilesets, [&](const MapTileset& each) {
            return !each.source.empty() && each.tileset->file == tileset->file;
        });
        if (entry == map_.tilesets.end())
            entry = map_.tilesets.insert(entry, {first_free_gid(), tileset, base.tileset_source, line, true});
        const std::uint32_t number = entry->first_gid + gid.number() - base.first_gid;
        limits::require(number, Gid::max_number, "a tile's number");
        highest_template_gid_ = std::max(highest_template_gid_, number);
        return gid.with_number(number);
    }

    // Above every tileset, and above gids that run past the end of the last one.
    std::uint32_t first_free_gid() const {
        std::uint32_t highest = highest_template_gid_;
        if (!map_.tilesets.empty())
            highest = std::max(highest, map_.tilesets.back().first_gid +
                                            std::max(map_.tilesets.back().tileset->id_range(), 1U) - 1);
        for_each_layer(map_.layers, [&](const Layer& layer) {
            layer.tiles.for_each([&](Cell, Gid gid) { highest = std::max(highest, gid.number()); });
            for (const Object& object : layer.objects) highest = std::max(highest, object.gid.number());
        });
        return highest + 1;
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
    std::uint32_t highest_template_gid_ = 0;
};

}  // namespace

void resolve(Tileset& tileset, const Project& project, Library& library) {
    at(tileset.file, tileset.line, [&] {
        ObjectResolver resolver{project, tileset.file};
        library.inspect(tileset.image);
        if (tileset.is_collection()) tileset.tile_count = static_cast<int>(tileset.tiles.size());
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
}

void resolve(Map& map, Library& library) {
    at(map.file, map.line, [&] { MapResolver{map, library}.resolve(); });
}

}  // namespace tilec
