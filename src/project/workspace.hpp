#pragma once

#include "project/inputs.hpp"
#include "read/library.hpp"
#include "report/baseline.hpp"

namespace tilec {

struct ProjectDoors {
    DoorIndex index;
    std::set<std::string> files;    // The maps, and what the script read for them.
    std::set<std::string> missing;  // What it looked for in vain.
};

// What the maps of one run share: the disk, the settings, and the files that are read only once. Any thread may use it.
class Workspace {
public:
    // The settings are those of a Configuration. Throws a UsageError if they are bad.
    Workspace(Disk& files, const std::optional<std::string>& settings_file, std::span<const std::string> assignments)
        : disk{files}, configuration{files, settings_file, assignments}, library{files} {}

    Disk& disk;
    Configuration configuration;
    Library library;
    OnceCache<ProjectDoors> doors;  // By the project's folder.
    OnceCache<Baseline> baselines;  // By file.
    bool ignores_baselines = false;

    const SettingsSource& settings_of(const Path& map) { return configuration.source_for(map.parent_path()); }
    // The folder of the project that a map belongs to: that of its settings or, if it is not below them, its own.
    Path project_folder(const Path& map);

    // Finds the maps, and reads the settings of each, so that a fault in those is reported before any work.
    // Throws a UsageError if there is nothing to check.
    Inputs find(std::span<const std::string> paths, const std::optional<Path>& skipped = {});
    // All that is in a folder, which may be nothing.
    Inputs search(const Path& folder) { return find_inputs(disk, std::array{to_text(folder)}, configuration); }
};

}  // namespace tilec
