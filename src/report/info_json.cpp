#include "report/info_report.hpp"
#include "report/inventory.hpp"
#include "report/player_values.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using Json = nlohmann::ordered_json;

Json ranges_json(std::span<const IdRange> ranges) {
    Json all = Json::array();
    for (const IdRange range : ranges) all.push_back({range.first, range.last});
    return all;
}

void add_contents(Json& entry, const Map& map, const Inventory& inventory) {
    Json layers = Json::array(), tilesets = Json::array();
    for (std::size_t i = 0; i < inventory.layers.size(); ++i) {
        const PlacedLayer& placed = inventory.layers[i];
        layers.push_back({{"name", placed.layer->name},
                          {"path", placed.path()},
                          {"type", name_of(placed.layer->kind)},
                          {"visible", placed.appearance.visible},
                          {"count", inventory.contents[i]}});
    }
    for (std::size_t i = 0; i < map.tilesets.size(); ++i) {
        const MapTileset& each = map.tilesets[i];
        const TileUse& use = inventory.tilesets[i];
        tilesets.push_back({{"name", each.tileset->name},
                            {"source", each.source.empty() ? Json() : Json(each.source.shown())},
                            {"first_gid", each.first_gid},
                            {"used", count_ids(use.used)},
                            {"unused", count_ids(use.unused)},
                            {"used_ranges", ranges_json(use.used)},
                            {"unused_ranges", ranges_json(use.unused)}});
    }
    entry["layers"] = std::move(layers);
    entry["tilesets"] = std::move(tilesets);
    entry["objects"] = inventory.objects_by_class;
}

void add_roles(Json& entry, const Level& level, const Provenance& provenance) {
    for (const char* key : {"roles", "candidates", "starts", "goals"}) entry[key] = Json::array();
    for (const RoleMatch& match : provenance.matches)
        entry["roles"].push_back({{"role", name_of(match.role)},
                                  {"selector", match.selector},
                                  {"reason", name_of(match.trust)},
                                  {"count", match.count}});
    for (const Candidate& candidate : provenance.candidates)
        for (const Role role : candidate.roles)
            entry["candidates"].push_back({{"role", name_of(role)}, {"selector", candidate.selector}});
    for (const Marker& start : level.starts) entry["starts"].push_back({start.cell.x, start.cell.y});
    for (const Marker& goal : level.goals) entry["goals"].push_back({goal.cell.x, goal.cell.y});
    entry["motion_unknown"] = Json::array();
    for (const Frozen& each : provenance.frozen) entry["motion_unknown"].push_back({each.cell.x, each.cell.y});
    entry["mechanics"] = Json::object();
    for (const auto& [name, count] : count_mechanics(level)) entry["mechanics"][std::string{name}] = count;
}

}  // namespace

std::string info_as_json(const MapInfo& info) {
    const Geometry& geometry = info.map.geometry;
    const CellRect& area = info.level.area;
    Json entry{{"path", info.path},
               {"orientation", name_of(geometry.orientation)},
               {"infinite", info.map.infinite},
               {"width", area.width},
               {"height", area.height},
               {"tile_width", geometry.tile_width},
               {"tile_height", geometry.tile_height},
               {"origin", {area.x, area.y}},
               {"mode", name_of(info.level.mode)}};
    add_contents(entry, info.map, take_inventory(info.map, info.provenance.used_tiles));
    add_roles(entry, info.level, info.provenance);
    Json& player = entry["player"];
    for (const PlayerValue& each : player_values(info.player, info.level.mode))
        std::visit([&](auto value) { player[std::string{each.name}] = value; }, each.value);
    entry["level_file"] = {{"bytes", info.level_bytes()}, {"sections", Json::object()}};
    for (const SectionSize& section : info.sections)
        entry["level_file"]["sections"][std::string{section.name}] = section.bytes;
    return entry.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tilec
