#include "rules/doors.hpp"

#include "base/text.hpp"
#include "map/tile_table.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::array extensions{"", ".tmx", ".tmj", ".json"};

Door door_in(const Properties& properties, const DoorSettings& settings) {
    const auto text = [&](const std::string& name) {
        const Property* property = find_property(properties, name);
        return property && !(property->type == PropertyType::object && property->number() == 0)
                   ? std::string{trim(property->text())}
                   : "";
    };
    Door door{text(settings.map_property), text(settings.target_property)};
    const auto column = parse_integer(text(settings.column_property)), row = parse_integer(text(settings.row_property));
    const auto index = [](std::int64_t value) {
        return static_cast<int>(std::clamp<std::int64_t>(value, -(1 << 29), 1 << 29));
    };
    if (column && row) door.cell = {index(*column), index(*row)};
    return door;
}

// Calls `visit(subject, door)` for each door that leads somewhere.
template <class Visit>
void for_each_door(const Map& map, const DoorSettings& settings, Visit&& visit) {
    const auto consider = [&](const Subject& subject) {
        bool is_settled = false;  // The script gave its doors, or ignores it.
        for (const Description& description :
             settings.describe ? settings.describe(map, subject) : std::vector<Description>{}) {
            if (description.door) visit(subject, *description.door);
            is_settled = is_settled || description.door || !description.role;
        }
        if (is_settled || !subject.object || !matches_any(settings.select, subject)) return;
        if (const Door door = door_in(*subject.properties, settings); !door.map.empty() || !door.target.empty())
            visit(subject, door);
    };
    for (const PlacedLayer& layer : flatten(map.layers)) {
        for (const Object& object : layer.layer->objects) consider(Subject::of_object(map, layer, object));
        if (!settings.describe) continue;
        for (const std::uint32_t number : tiles_in(layer.layer->tiles))
            if (const Subject subject = Subject::of_tile(map, layer, Gid{number}); subject.tile) consider(subject);
    }
}

std::string stem_of(std::string_view file) {
    return to_text(to_path(file).stem());
}

// Games write a door's path from its own map, or from the folder that they run in.
std::vector<std::string> paths_meant(const std::string& written, const std::string& from) {
    std::vector<std::string> paths;
    for (Path folder = to_path(from); folder.has_relative_path();) {
        folder = folder.parent_path();
        for (const char* extension : extensions) paths.push_back(FileRef::resolve(written, folder).path + extension);
    }
    return paths;
}

// A map that is excluded, or outside the project, is not looked into, but it is there.
bool is_on_disk(const Disk& disk, const std::string& written, const std::string& from) {
    const std::string path = FileRef::resolve(written, to_path(from).parent_path()).path;
    return std::ranges::any_of(extensions,
                               [&](const char* extension) { return disk.is_file(to_path(path + extension)); });
}

}  // namespace

DoorIndex::Entry DoorIndex::summarise(const Map& map, const DoorSettings& settings) {
    Entry entry{.file = map.file, .area = map.area(), .is_readable = true};
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const Object& object : layer.objects) {
            entry.objects.try_emplace(std::to_string(object.id), object.id);
            if (!object.name.empty()) entry.objects.try_emplace(object.name, object.id);
        }
    });
    for_each_door(map, settings, [&](const Subject&, const Door& door) { entry.doors.push_back(door); });
    return entry;
}

DoorIndex::DoorIndex(std::vector<Entry> entries) {
    for (Entry& entry : entries) {
        const std::string file = entry.file;
        by_stem_.emplace(stem_of(file), &entries_.emplace(file, std::move(entry)).first->second);
    }
    for (const auto& [file, entry] : entries_) {
        for (const Door& door : entry.doors) {
            const Entry* target = target_of(door, file);
            if (!target || target == &entry) continue;
            std::vector<Arrival>& arrivals = arrivals_[target->file];
            std::optional<Arrival> arrival;
            if (const auto object = target->objects.find(door.target); object != target->objects.end())
                arrival = object->second;
            else if (door.cell && target->area.contains(*door.cell)) arrival = *door.cell;
            if (arrival && std::ranges::count(arrivals, *arrival) == 0) arrivals.push_back(*arrival);
        }
    }
}

// A path, with or without its extension, from the door's own map or a folder above it, or else the bare name of a map
// anywhere in the project.
const DoorIndex::Entry* DoorIndex::target_of(const Door& door, const std::string& from) const {
    for (const std::string& path : door.map.empty() ? std::vector{from} : paths_meant(door.map, from))
        if (const auto found = entries_.find(path); found != entries_.end()) return &found->second;
    if (door.map.find('/') != std::string::npos) return nullptr;
    const auto named = by_stem_.contains(door.map) ? by_stem_.lower_bound(door.map) : by_stem_.find(stem_of(door.map));
    return named == by_stem_.end() ? nullptr : named->second;
}

std::vector<Arrival> DoorIndex::arrivals_in(const std::string& file) const {
    const auto found = arrivals_.find(file);
    return found == arrivals_.end() ? std::vector<Arrival>{} : found->second;
}

void DoorIndex::check(const Disk& disk, const Map& map, const DoorSettings& settings, bool is_first_map,
                      FindingsLog& log) const {
    for_each_door(map, settings, [&](const Subject& subject, const Door& door) {
        const auto broken = [&](const std::string& fault) {
            const std::string what =
                subject.object ? describe(*subject.object) : fmt::format("tile {}", subject.tile.id);
            log.add({Code::door_broken, map.at(source_of(subject).line), fmt::format("{} leads to {}", what, fault),
                     "Correct the door's properties, or restore what it leads to."},
                    source_of(subject));
        };
        const Entry* target = target_of(door, map.file);
        const std::string name = quote(to_text(to_path(target ? target->file : door.map).filename()));
        if (!target && !door.map.empty() && !is_on_disk(disk, door.map, map.file))
            broken(fmt::format("the map {}, which does not exist", name));
        if (!target || !target->is_readable) return;
        if (!door.target.empty() && !target->objects.contains(door.target))
            broken(fmt::format("{} in {}, which has no such object", quote(door.target), name));
        if (door.cell && !target->area.contains(*door.cell))
            broken(fmt::format("{} of {}, which is off that map", place_text(*door.cell), name));
    });
    if (!is_first_map && entries_.size() > 1 && entries_.contains(map.file) && !arrivals_.contains(map.file))
        log.add({Code::map_orphaned, map.at(map.line), "no door leads to this map",
                 "Add a door to it or, if the game opens it by itself, list it in doors.first_maps."});
}

}  // namespace tilec
