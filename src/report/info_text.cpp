#include "base/text.hpp"
#include "report/info_report.hpp"
#include "report/inventory.hpp"
#include "report/player_values.hpp"
#include "rules/findings_log.hpp"
#include "rules/setting_line.hpp"
#include "smoke/advice.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

using Row = std::vector<std::string>;

// A heading, and the rows under it in aligned columns. Nothing if there are no rows.
std::string table(std::string_view heading, std::vector<Row> rows) {
    constexpr std::size_t widest = 40;  // One long name does not push all the rows apart.
    const auto width_of = [](const std::string& cell) {
        return cell.size() - std::ranges::count_if(cell, continues_character);
    };
    std::vector<std::size_t> widths;
    for (Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i] = printable(row[i]);
            widths[i] = std::max(widths[i], std::min(width_of(row[i]), widest));
        }
    }
    std::string text = rows.empty() ? "" : fmt::format("\n{}\n", heading);
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += "  " + row[i] + std::string(widths[i] - std::min(widths[i], width_of(row[i])), ' ');
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string ranges_text(std::span<const IdRange> ranges) {
    constexpr std::size_t most = 12;
    std::vector<std::string> parts;
    for (const IdRange range : ranges.first(std::min(ranges.size(), most)))
        parts.push_back(range.first == range.last ? std::to_string(range.first)
                                                  : fmt::format("{}-{}", range.first, range.last));
    if (ranges.size() > most) parts.emplace_back("...");
    return parts.empty() ? "" : " (" + join(parts, ", ") + ")";
}

std::string layers_text(const Inventory& inventory) {
    std::vector<Row> rows;
    for (std::size_t i = 0; i < inventory.layers.size(); ++i) {
        const PlacedLayer& placed = inventory.layers[i];
        const LayerKind kind = placed.layer->kind;
        rows.push_back({placed.path(),
                        kind == LayerKind::image
                            ? "image " + placed.layer->image.source.shown()
                            : count_of(inventory.contents[i], kind == LayerKind::tiles ? "tile" : "object"),
                        placed.appearance.visible ? "" : "hidden"});
    }
    return table("Layers, from the back", std::move(rows));
}

std::string tilesets_text(const Map& map, const Inventory& inventory) {
    std::vector<Row> rows;
    for (std::size_t i = 0; i < map.tilesets.size(); ++i) {
        const MapTileset& entry = map.tilesets[i];
        const TileUse& use = inventory.tilesets[i];
        rows.push_back({entry.tileset->name, entry.source.empty() ? "embedded" : entry.source.shown()});
        rows.push_back({"", fmt::format("{} used{}", count_ids(use.used), ranges_text(use.used))});
        if (!use.unused.empty())
            rows.push_back({"", fmt::format("{} unused{}", count_ids(use.unused), ranges_text(use.unused))});
    }
    return table("Tilesets", std::move(rows));
}

bool needs_gravity(Role role) {
    return role == Role::platform || role == Role::ladder || role == Role::spring || role == Role::moving_platform;
}

std::string roles_text(const Level& level, const Provenance& provenance) {
    std::vector<Row> taken, doubtful, markers;
    for (const RoleMatch& match : provenance.matches)
        taken.push_back({std::string{name_of(match.role)}, match.selector, fmt::format("{} matched", match.count),
                         "by " + std::string{name_of(match.trust)},
                         level.mode == Mode::top_down && needs_gravity(match.role) ? "(no effect in top-down)" : ""});
    if (taken.empty() && level.mode != Mode::scenery) taken.push_back({"nothing"});
    for (const Candidate& candidate : provenance.candidates)
        for (const Role role : candidate.roles)
            doubtful.push_back(
                {candidate.selector, fmt::format("may be {}:", name_of(role)), setting_line(role, candidate.selector)});
    constexpr std::size_t most = 10;
    for (const auto& [name, all] : {std::pair{"start", &level.starts}, {"goal", &level.goals}}) {
        for (std::size_t i = 0; i < std::min(all->size(), most); ++i)
            markers.push_back({name, place_text((*all)[i].cell)});
        if (all->size() > most) markers.push_back({name, fmt::format("and {} more", all->size() - most)});
    }
    std::vector<Row> mechanics, frozen;
    for (const Frozen& each : std::span{provenance.frozen}.first(std::min(provenance.frozen.size(), most)))
        frozen.push_back({std::string{name_of(each.role)}, place_text(each.cell)});
    if (provenance.frozen.size() > most)
        frozen.push_back({fmt::format("and {} more", provenance.frozen.size() - most)});
    for (const auto& [name, count] : count_mechanics(level))
        mechanics.push_back({std::string{name}, std::to_string(count)});
    return table("Taken as collision, markers and mechanics", std::move(taken)) +
           table("Not taken, until tilec.toml says so", std::move(doubtful)) + table("Markers", std::move(markers)) +
           table("Mechanics that work", std::move(mechanics)) +
           table("Standing still, since their motion is not known", std::move(frozen));
}

std::string player_text(const MapInfo& info) {
    if (info.level.mode == Mode::scenery) return {};
    std::vector<Row> rows;
    for (const PlayerValue& each : player_values(info.player, info.level.mode))
        rows.push_back(
            {std::string{each.name}, std::visit([](auto value) { return fmt::format("{}", value); }, each.value)});
    if (info.level.mode == Mode::platformer) {
        const JumpSize jump = measure_jump(info.player);
        rows.push_back(
            {"one jump", fmt::format("{:.1f} tiles high, {:.1f} long", jump.height / info.map.geometry.tile_height,
                                     jump.length / info.map.geometry.tile_width)});
    }
    return table("Player, in pixels and seconds", std::move(rows));
}

}  // namespace

std::string info_as_text(const MapInfo& info) {
    const Geometry& geometry = info.map.geometry;
    const CellRect& area = info.level.area;
    const Inventory inventory = take_inventory(info.map, info.provenance.used_tiles);
    std::vector<Row> classes, sections;
    for (const auto& [name, count] : inventory.objects_by_class)
        classes.push_back({name.empty() ? "(none)" : name, std::to_string(count)});
    for (const SectionSize& section : info.sections)
        sections.push_back({std::string{section.name}, std::to_string(section.bytes)});
    return fmt::format("{}\n  {} x {} cells of {} x {} pixels, {}{}\n  mode: {}{}\n", printable(info.path), area.width,
                       area.height, geometry.tile_width, geometry.tile_height, name_of(geometry.orientation),
                       info.map.infinite ? ", infinite, from " + place_text({area.x, area.y}) : "",
                       name_of(info.level.mode), info.provenance.mode_is_default ? " (the default)" : "") +
           layers_text(inventory) + tilesets_text(info.map, inventory) + table("Objects by class", std::move(classes)) +
           roles_text(info.level, info.provenance) + player_text(info) +
           table("Level file: " + count_of(info.level_bytes(), "byte"), std::move(sections));
}

}  // namespace tilec
