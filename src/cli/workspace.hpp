#pragma once

#include "cli/inputs.hpp"
#include "cli/options.hpp"
#include "read/library.hpp"

namespace tilec {

// What the maps of one run share. Safe to use from any thread.
class Workspace {
public:
    // Throws a UsageError if the command line's settings are bad.
    explicit Workspace(const CommonOptions& options);

    Configuration& configuration() { return configuration_; }
    const SettingsSource& source_for(const Path& map) { return configuration_.source_for(map.parent_path()); }

    // Finds the maps, and reads the settings of each, so that a fault in those comes before any work.
    // Throws a UsageError if there are no maps.
    Inputs find(std::span<const std::string> paths, const std::optional<Path>& skipped = {});

    // A map in any format, or a level file. Throws a Failure.
    Map load(Source source, const Settings& settings);

    // The doors of all the maps of the project that this map belongs to.
    const DoorIndex& doors_for(const Path& map);

private:
    Configuration configuration_;
    Library library_;
    OnceCache<DoorIndex> doors_;
};

}  // namespace tilec
