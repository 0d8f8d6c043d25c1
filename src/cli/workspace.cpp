#include "cli/workspace.hpp"

#include "base/parallel.hpp"
#include "read/input.hpp"
#include "read/level_reader.hpp"

#include <thread>

namespace tilec {
namespace {

std::vector<std::string> assignments_of(const CommonOptions& options) {
    std::vector<std::string> all = options.assignments;
    if (!options.mode.empty()) all.push_back("mode=\"" + options.mode + '"');
    if (options.no_smoke) all.emplace_back("smoke.enabled=false");
    if (options.strict) all.emplace_back("strict=true");
    return all;
}

}  // namespace

Workspace::Workspace(const CommonOptions& options) : configuration_{options.config, assignments_of(options)} {
    set_thread_limit(options.jobs > 0 ? options.jobs : static_cast<int>(std::thread::hardware_concurrency()));
}

Inputs Workspace::find(std::span<const std::string> paths, const std::optional<Path>& skipped) {
    Inputs inputs = find_inputs(paths, configuration_, skipped);
    if (inputs.maps.empty() && inputs.worlds.empty()) throw UsageError{"there are no maps in " + join(paths, ", ")};
    for (const Input& map : inputs.maps) source_for(map.file);
    return inputs;
}

Map Workspace::load(Source source, const Settings& settings) {
    return is_level_file(source) ? read_level_as_map(source, library_)
                                 : load_map(std::move(source), library_, settings.grid);
}

const DoorIndex& Workspace::doors_for(const Path& map) {
    // A settings file that was named may lie anywhere; then the map's own folder is the project.
    const SettingsSource& source = source_for(map);
    const bool is_inside = source.file() && !relative_text(map, source.folder()).starts_with("..");
    const std::string root = to_text(is_inside ? source.folder() : map.parent_path());
    return doors_.get(root, [&] {
        const std::vector<Input> maps = find_inputs(std::array{root}, configuration_).maps;
        std::vector<DoorIndex::Entry> entries(maps.size());
        parallel_for(maps.size(), [&](std::size_t i) {
            const Settings settings = source_for(maps[i].file).for_map(maps[i].file);
            try {
                entries[i] = DoorIndex::summarise(load(Source::load(maps[i].file), settings), settings.doors);
            } catch (const Failure&) {
                entries[i] = {to_text(maps[i].file)};  // It is reported when it is checked itself.
            }
        });
        return DoorIndex{std::move(entries)};
    });
}

}  // namespace tilec
