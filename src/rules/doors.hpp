#pragma once

#include "base/disk.hpp"
#include "level/level_settings.hpp"
#include "rules/findings_log.hpp"

#include <set>

namespace tilec {

struct DoorSettings {
    std::vector<Selector> select;  // No doors are checked until this is set.
    std::string map_property = "map", target_property = "target";
    std::string column_property, row_property;  // For games whose doors lead to a cell.
    Describe describe;                          // The project's script, which may find further doors.
};

// Where the doors of a project's maps lead. Add every map, then ask.
class DoorIndex {
public:
    // What one map says of its doors and their possible targets.
    struct Entry {
        std::string file;
        CellRect area;
        std::map<std::string, int> objects;  // Ids, by name and by the id as text.
        std::vector<Door> doors;
        bool is_readable = false;
    };

    static Entry summarise(const Map& map, const DoorSettings& settings);
    explicit DoorIndex(std::vector<Entry> entries);

    const std::map<std::string, Entry>& entries() const { return entries_; }
    std::vector<Arrival> arrivals_in(const std::string& file) const;
    void check(const Disk& disk, const Map& map, const DoorSettings& settings, bool is_first_map,
               FindingsLog& log) const;

private:
    const Entry* target_of(const Door& door, const std::string& from) const;

    std::map<std::string, Entry> entries_;
    std::multimap<std::string, const Entry*> by_stem_;
    std::map<std::string, std::vector<Arrival>> arrivals_;  // Has a key for every map that another leads to.
};

}  // namespace tilec
