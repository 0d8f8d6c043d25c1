#include "base/text.hpp"
#include "map/placement.hpp"
#include "rules/owners.hpp"
#include "rules/rules.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

Finding unknown_gid(const Map& map, Gid gid, int line, const std::string& holder) {
    const TileRef tile = map.tile(gid);
    Finding finding{Code::gid_unknown, map.at(line),
                    tile ? fmt::format("{} has gid {}, but tileset {} has no tile {}", holder, gid.number(),
                                       quote(tile.tileset().name), tile.id)
                         : fmt::format("{} has gid {}, which is in no tileset", holder, gid.number()),
                    "Paint over it, or restore the tile to its tileset."};
    if (!tile && to_lower(map.file).ends_with(".tmx")) finding.severity = Severity::error;
    return finding;
}

void check_gids(const Map& map, std::span<const std::uint32_t> used_tiles, FindingsLog& log) {
    const auto is_unknown = [&](Gid gid) {
        const TileRef tile = map.tile(gid);
        return !gid.empty() && (!tile || !tile.tileset().has(tile.id));
    };
    if (std::ranges::none_of(used_tiles, [&](std::uint32_t number) { return is_unknown(Gid{number}); })) return;
    for_each_layer(map.layers, [&](const Layer& layer) {
        std::optional<Finding> first;
        std::size_t count = 0;
        layer.tiles.for_each([&](Cell cell, Gid gid) {
            if (!is_unknown(gid) || ++count > 1) return;
            first =
                unknown_gid(map, gid, layer.line, fmt::format("{} of layer {}", place_text(cell), quote(layer.name)));
            first->cell = cell_of(cell);
        });
        if (count > 1) first->message += fmt::format("; the layer has {} such cells", count);
        if (first) log.add(std::move(*first), &layer);
        for (const Object& object : layer.objects)
            if (is_unknown(object.gid))
                log.add(unknown_gid(map, object.gid, object.line, describe(object)), {&layer, object});
    });
}

void check_tilesets_are_used(const Map& map, std::span<const std::uint32_t> used_tiles, FindingsLog& log) {
    for (const MapTileset& entry : map.tilesets) {
        const auto used = std::ranges::lower_bound(used_tiles, entry.first_gid);
        if (used == used_tiles.end() || map.tile(Gid{*used}).owner != &entry)
            log.add({Code::tileset_unused, map.at(entry.line),
                     fmt::format("no tile of tileset {} is used", quote(entry.tileset->name)),
                     "Remove it from the map in Tiled's Tilesets view."},
                    {nullptr, &entry.tileset->properties});
    }
}

struct IdUse {
    int id, line;
    Culprit culprit;
};

// Leaves `uses` sorted by id.
void check_ids_differ(const Map& map, std::vector<IdUse>& uses, std::string_view kind, std::optional<Severity> severity,
                      FindingsLog& log) {
    if (!std::ranges::is_sorted(uses, {}, &IdUse::id)) std::ranges::stable_sort(uses, {}, &IdUse::id);
    for (std::size_t i = 1; i < uses.size(); ++i)
        if (uses[i].id == uses[i - 1].id && uses[i].id != 0)
            log.add({Code::id_duplicate,
                     map.at(uses[i].line),
                     fmt::format("this {0} has id {1}, as has the {0} at line {2}", kind, uses[i].id, uses[i - 1].line),
                     "Duplicate it in Tiled and delete the original, which gives it a new id.",
                     {},
                     severity},
                    uses[i].culprit);
}

void check_ids(const Map& map, FindingsLog& log) {
    std::vector<IdUse> layers, objects;
    for_each_layer(map.layers, [&](const Layer& layer) {
        layers.push_back({layer.id, layer.line, &layer});
        for (const Object& object : layer.objects) objects.push_back({object.id, object.line, {&layer, object}});
    });
    check_ids_differ(map, layers, "layer", Severity::note, log);  // Nothing refers to a layer by its id.
    check_ids_differ(map, objects, "object", {}, log);
    for_each_owner(map, [&](const Owner& owner) {
        if (owner.use == Use::tile || owner.use == Use::tileset) return;
        for_each_value(owner.properties, [&](const Property& property) {
            const auto* id =
                property.type == PropertyType::object ? std::get_if<std::int64_t>(&property.value) : nullptr;
            if (id && *id != 0 && !std::ranges::binary_search(objects, *id, std::less{}, &IdUse::id))
                log.add(
                    {Code::reference_dangling, owner.at(property),
                     fmt::format("property {} points to object {}, which does not exist", quote(property.name), *id),
                     "Choose another object, or unset it."},
                    owner.culprit());
        });
    });
}

void check_tiles_are_inside(const Map& map, const Level& level, const Layer& layer, FindingsLog& log) {
    if (layer.tiles.bounds().united(level.area) == level.area) return;
    std::optional<Cell> first;
    layer.tiles.for_each([&](Cell cell, Gid) {
        if (!first && !level.area.contains(cell)) first = cell;
    });
    if (first)
        log.add({Code::object_outside, map.at(layer.line),
                 fmt::format("layer {} has tiles off the map, the first at {}", quote(layer.name), place_text(*first)),
                 "Resize the map to take them in.", cell_of(*first)},
                &layer);
}

// These have a rule of their own.
bool is_marker(const Level& level, const Object& object) {
    const auto among = [&](const std::vector<Marker>& markers) {
        return std::ranges::count(markers, object.id, &Marker::object_id) > 0;
    };
    return level.mode != Mode::scenery && (among(level.starts) || among(level.goals));
}

// Such as a ceiling that stops high jumps, or a trigger under all the pits.
bool runs_along(const Rect& object, const Rect& map) {
    const double across = std::min(object.right(), map.right()) - std::max(object.x, map.x),
                 down = std::min(object.bottom(), map.bottom()) - std::max(object.y, map.y);
    return 2 * across >= map.width || 2 * down >= map.height;
}

void check_all_is_inside(const Map& map, const Level& level, FindingsLog& log) {
    if (map.infinite) return;
    // Games put triggers and walls just outside on purpose.
    const Rect near = map.geometry.bounds({-2, -2, level.area.width + 4, level.area.height + 4});
    for (const PlacedLayer& placed : flatten(map.layers)) {
        check_tiles_are_inside(map, level, *placed.layer, log);
        if (placed.appearance.parallax != Point{1, 1}) continue;
        for (const Object& object : placed.layer->objects) {
            const Rect bounds = bounds_of(map, object).moved(placed.appearance.offset);
            if (bounds.touches(near) || runs_along(bounds, map.geometry.bounds(level.area)) || is_marker(level, object))
                continue;
            const Cell cell = map.geometry.cell_at(bounds.centre());
            log.add({Code::object_outside, map.at(object.line),
                     fmt::format("{} is off the map, at {}", describe(object), place_text(cell)),
                     "Move it onto the map, or delete it.", cell_of(cell)},
                    {placed.layer, object});
        }
    }
}

}  // namespace

void check_content(const Map& map, const DerivedLevel& derived, FindingsLog& log) {
    check_gids(map, derived.provenance.used_tiles, log);
    check_tilesets_are_used(map, derived.provenance.used_tiles, log);
    check_ids(map, log);
    check_all_is_inside(map, derived.level, log);
}

}  // namespace tilec
