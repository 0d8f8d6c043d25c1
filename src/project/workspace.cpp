#include "project/workspace.hpp"

namespace tilec {

Path Workspace::project_folder(const Path& map) {
    const SettingsSource& source = settings_of(map);
    return source.file() && is_in_folder(map, source.folder()) ? source.folder() : map.parent_path();
}

Inputs Workspace::find(std::span<const std::string> paths, const std::optional<Path>& skipped) {
    Inputs inputs = find_inputs(disk, paths, configuration, skipped);
    if (inputs.maps.empty() && inputs.worlds.empty() && inputs.unreadable.empty())
        throw UsageError{"there are no maps in " + join(paths, ", ")};
    for (const Input& map : inputs.maps) settings_of(map.file);
    return inputs;
}

}  // namespace tilec
