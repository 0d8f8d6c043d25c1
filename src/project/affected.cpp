#include "project/affected.hpp"

#include "base/parallel.hpp"
#include "project/batch.hpp"
#include "read/input.hpp"

#include <set>

namespace tilec {
namespace {

class Changes {
public:
    Changes(const Disk& disk, std::span<const std::string> paths) {
        for (const std::string& text : paths) {
            const Path path = normal_path(to_path(text));
            if (disk.exists(path)) {
                changed_.insert(path);
                continue;
            }
            any_deleted_ = true;
            // No map names these files. Settings applied to all below their folder, and custom types to maps anywhere.
            const std::string name = to_lower(to_text(path.filename()));
            types_deleted_ = types_deleted_ || name.ends_with(".tiled-project") || name == "propertytypes.json" ||
                             name.starts_with("objecttypes.");
            changed_.insert(path.filename() == settings_file_name ? path.parent_path() : path);
        }
    }

    bool include(const Path& file) const {
        if (types_deleted_) return true;
        for (Path path = file; path.has_relative_path(); path = path.parent_path())
            if (changed_.contains(path)) return true;
        return false;
    }

    bool any_deleted() const { return any_deleted_; }

private:
    std::set<Path> changed_;
    bool any_deleted_ = false, types_deleted_ = false;
};

// Such a map cannot be read, so the files that it names are not known.
bool misses_a_part(const Finding& finding) {
    return finding.code == Code::tileset_missing || finding.code == Code::template_missing;
}

// The working folder and, for each path outside it, the place where the maps that use it would be.
std::vector<std::string> places_to_search(Workspace& workspace, std::span<const std::string> paths) {
    std::vector<std::string> places{"."};
    const Path here = normal_path(".");
    for (const std::string& text : paths) {
        const Path path = normal_path(to_path(text));
        if (is_in_folder(path, here)) continue;
        const bool is_folder = workspace.disk.is_folder(path);
        const FileKind kind = workspace.disk.is_file(path) ? classify(workspace.disk, path) : FileKind::other;
        const Path inside = is_folder ? path / "any" : path;
        const bool stands_alone =
            (kind == FileKind::map || kind == FileKind::world) && !workspace.settings_of(path).file();
        const Path place = stands_alone ? path : workspace.project_folder(inside);
        if (workspace.disk.exists(place)) places.push_back(display_path(place));
    }
    return places;
}

}  // namespace

Inputs find_affected(Workspace& workspace, std::span<const std::string> paths) {
    const Changes changes{workspace.disk, paths};
    const Inputs all = find_inputs(workspace.disk, places_to_search(workspace, paths), workspace.configuration);
    const auto is_changed = [&](const std::string& file) { return changes.include(to_path(file)); };
    const auto is_changed_input = [&](const Input& input) { return changes.include(input.file); };

    Inputs affected{.may_be_empty = true};
    std::ranges::copy_if(all.unreadable, std::back_inserter(affected.unreadable), is_changed_input);
    std::set<std::string> in_changed_worlds;  // Their sizes decide whether they overlap.
    for (const WorldInput& input : all.worlds) {
        const std::vector<MapWorld::Entry> entries = input.world.value_or(MapWorld{}).maps;
        if (is_changed_input(input.input))
            for (const MapWorld::Entry& entry : entries) in_changed_worlds.insert(entry.file);
        if (is_changed_input(input.input) || std::ranges::any_of(entries, is_changed, &MapWorld::Entry::file))
            affected.worlds.push_back(input);
    }

    std::vector<char> is_affected(all.maps.size()), uses_doors(all.maps.size());
    std::atomic<bool> script_input_changed = false;
    parallel_for(all.maps.size(), [&](std::size_t i) {
        const Input& input = all.maps[i];
        const Settings settings = workspace.settings_of(input.file).for_map(input.file);
        std::vector<std::string> files{to_text(input.file), settings.file, to_text(settings.custom_types),
                                       to_text(settings.baseline)};
        bool has_doors = !settings.doors.select.empty();
        const std::optional<FileReport> report =
            process_map(workspace, input, [&](const LoadedMap& loaded, FileReport&) {
                std::ranges::move(files_named(loaded), std::back_inserter(files));
                has_doors = may_have_doors(loaded);
                if (loaded.script && std::ranges::any_of(loaded.script->inputs.files, is_changed))
                    script_input_changed = true;
            });
        if (!report) return;
        for (const Finding& finding : report->findings) files.push_back(finding.where.file);
        uses_doors[i] = has_doors ? 1 : 0;
        is_affected[i] = std::ranges::any_of(files, is_changed) || in_changed_worlds.contains(report->file) ||
                         (changes.any_deleted() && std::ranges::any_of(report->findings, misses_a_part));
    });
    // Through doors, a change to any map can break another. A script may take a map's doors from a file that it reads.
    const bool any_map_may_differ =
        changes.any_deleted() || std::ranges::any_of(all.maps, is_changed_input) || script_input_changed;
    for (std::size_t i = 0; i < all.maps.size(); ++i)
        if (is_affected[i] != 0 || (uses_doors[i] != 0 && any_map_may_differ)) affected.maps.push_back(all.maps[i]);
    return affected;
}

}  // namespace tilec
