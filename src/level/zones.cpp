#include "level/zones.hpp"

#include "level/conventions.hpp"
#include "level/footprint.hpp"
#include "map/tile_table.hpp"

#include <fmt/core.h>
#include <utility>

namespace tilec {
namespace {

constexpr std::int64_t most_zones = 64;

bool selects(const ZoneSetting& zone, const Subject& subject) {
    return matches_any(zone.select, subject) || std::ranges::any_of(subject.tile_shapes(), [&](const Object& shape) {
               return matches_any(zone.select, subject.for_shape(&shape));
           });
}

}  // namespace

std::optional<std::string_view> convert_zone(ZoneEffect& zone, const Units& units) {
    std::optional<std::string_view> wrong;
    const auto convert = [&]<class Type>(const PlayerField& field, Type& value) {
        if constexpr (std::is_same_v<Type, double>) value = units.convert(value, field.quantity);
        if (!(value >= field.least && value <= field.most)) wrong = field.name;
    };
    for_each_player_field([&](const PlayerField& field, auto member) {
        if (auto& value = zone.player.*member) convert(field, *value);
    });
    convert({"push_x", Quantity::speed, -max_speed, max_speed}, zone.push.x);
    convert({"push_y", Quantity::speed, -max_speed, max_speed}, zone.push.y);
    if (zone.swim_speed) convert({"swim_speed", Quantity::speed, 0.1, max_speed}, *zone.swim_speed);
    return wrong;
}

void ZoneBuilder::add_to_group(const Subject& subject, const std::optional<ZoneEffect>& effect, std::size_t rank,
                               const Description* described) {
    auto group = std::ranges::find(groups_, effect, &Group::effect);
    if (group == groups_.end()) {
        group = groups_.insert(group, {effect});
        limits::require(std::ranges::count_if(groups_, [](const Group& each) { return each.effect.has_value(); }),
                        most_zones, "the number of different zones", map_.at(source_of(subject).line));
    }
    group->rank = std::max(group->rank, rank);
    if (!subject.object) return group->tiles.push_back(subject.tile.owner->first_gid + subject.tile.id);
    std::vector<Point> outline = described ? outline_of(*described) : std::vector<Point>{};
    Marker& area =
        group->areas.emplace_back(outline.empty() ? marker_of(map_, *subject.layer, *subject.object)
                                                  : marker_of(map_.geometry, std::move(outline), described->closed));
    area.object_id = subject.object->id;
    provenance_.attach(area, source_of(subject));
}

void ZoneBuilder::add_zone(const Subject& subject, ZoneEffect effect, std::size_t rank, const Description* described) {
    if (effect == ZoneEffect{}) return;
    const std::optional<std::string_view> wrong = convert_zone(effect, settings_.units);
    if (!wrong) return add_to_group(subject, effect, rank, described);
    provenance_.problems.push_back(
        {{Code::mechanic_invalid, map_.at(source_of(subject).line),
          fmt::format("a zone has no usable '{}', so in the smoke test it does nothing", *wrong),
          "Give it a number that the setting of that name would take."},
         source_of(subject)});
}

void ZoneBuilder::add(const Subject& subject, Roles roles, std::span<const Description> described) {
    if (roles.has(Role::turning_wall)) add_to_group(subject, std::nullopt, 0, nullptr);
    // The settings' zones in their order, then the map's own, then the script's.
    const std::vector<ZoneSetting>& zones = settings_.zones;
    if (roles.has(Role::zone)) {
        for (std::size_t i = 0; i < zones.size(); ++i)
            if (selects(zones[i], subject)) add_zone(subject, zones[i].effect, i, nullptr);
        if (std::ranges::count(look_up(subject.class_name), Role::zone, &Word::role) > 0)
            add_zone(subject, zone_in(*subject.properties), zones.size(), nullptr);
    }
    for (const Description& each : described) {
        if (each.role == Role::turning_wall) add_to_group(subject, std::nullopt, 0, &each);
        if (each.role == Role::zone) add_zone(subject, each.zone, zones.size() + 1, &each);
    }
}

void ZoneBuilder::add_cells(const PlacedLayer& layer) {
    const Geometry& geometry = map_.geometry;
    const Point offset = layer.appearance.offset;
    for (Group& group : groups_) {
        if (group.tiles.empty()) continue;
        TileTable<KindGrid::Bits> bits;
        for (const std::uint32_t number : std::exchange(group.tiles, {}))
            bits[number] = Roles{Role::solid}.collision_bits();
        KindGrid grid{level_.area, map_.infinite};
        layer.layer->tiles.for_each([&](Cell cell, Gid gid) {
            if (bits[gid.number()] != 0) grid.add({cell.x, cell.y, 1, 1}, bits[gid.number()]);
        });
        const auto add_area = [&](Marker area) {
            limits::require(std::ssize(group.areas), limits::objects, "the number of a zone's parts",
                            map_.at(layer.layer->line));
            provenance_.attach(area, {layer.layer->line, layer.layer});
            group.areas.push_back(std::move(area));
        };
        if (geometry.orientation == Orientation::orthogonal)
            for (const CellRect& cells : grid.merge(Role::solid))
                add_area({geometry.bounds(cells).moved(offset), {cells.x, cells.y}});
        else grid.for_each([&](Cell cell, KindGrid::Bits) { add_area(marker_of(geometry, cell, offset)); });
    }
}

void ZoneBuilder::finish() {
    std::ranges::stable_sort(groups_, {}, &Group::rank);
    for (Group& group : groups_) {
        if (!group.effect) level_.turning_walls = std::move(group.areas);
        else if (!group.areas.empty())
            level_.zones.push_back(
                {std::move(group.areas), group.effect->player, group.effect->push, group.effect->swim_speed});
    }
}

}  // namespace tilec
