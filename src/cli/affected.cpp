#include "cli/affected.hpp"

#include "base/parallel.hpp"
#include "cli/examine.hpp"

#include <set>

namespace tilec {
namespace {

class Changes {
public:
    explicit Changes(std::span<const std::string> paths) {
        for (const std::string& text : paths) {
            const Path path = normal_path(to_path(text));
            std::error_code error;
            if (std::filesystem::exists(path, error)) {
                changed_.insert(path);
                continue;
            }
            any_deleted_ = true;
            // Nothing names these, so no map can miss them; they held for all that is below their folder.
            const bool is_settings = path.filename() == settings_file_name || path.extension() == ".tiled-project";
            changed_.insert(is_settings ? path.parent_path() : path);
        }
    }

    bool include(const Path& file) const {
        for (Path path = file; path.has_relative_path(); path = path.parent_path())
            if (changed_.contains(path)) return true;
        return false;
    }

    bool any_deleted() const { return any_deleted_; }

private:
    std::set<Path> changed_;
    bool any_deleted_ = false;
};

// Such a map cannot be read, so there is no telling which files it names.
bool misses_a_part(const Finding& finding) {
    return finding.code == Code::tileset_missing || finding.code == Code::template_missing;
}

}  // namespace

Inputs find_affected(Workspace& workspace, std::span<const std::string> paths) {
    const Changes changes{paths};
    const Inputs all = find_inputs(std::array<std::string, 1>{"."}, workspace.configuration());
    const auto is_changed = [&](const std::string& file) { return changes.include(to_path(file)); };
    // Through doors, a change to any map can break another.
    const bool any_map_may_differ = changes.any_deleted() || std::ranges::any_of(all.maps, [&](const Input& map) {
                                        return changes.include(map.file);
                                    });

    Inputs affected;
    std::set<std::string> in_changed_worlds;  // Their sizes decide whether they overlap.
    for (const WorldInput& input : all.worlds) {
        const std::vector<MapWorld::Entry> entries = input.world.value_or(MapWorld{}).maps;
        if (changes.include(input.input.file))
            for (const MapWorld::Entry& entry : entries) in_changed_worlds.insert(entry.file);
        if (changes.include(input.input.file) || std::ranges::any_of(entries, is_changed, &MapWorld::Entry::file))
            affected.worlds.push_back(input);
    }

    std::vector<char> is_affected(all.maps.size());
    parallel_for(all.maps.size(), [&](std::size_t i) {
        const Examination examination{workspace, all.maps[i], Stage::map};
        const bool has_doors = !examination.settings.doors.select.empty();
        is_affected[i] = std::ranges::any_of(examination.files_named(), is_changed) ||
                         (has_doors && any_map_may_differ) || in_changed_worlds.contains(examination.report.file) ||
                         (changes.any_deleted() && std::ranges::any_of(examination.report.findings, misses_a_part));
    });
    for (std::size_t i = 0; i < all.maps.size(); ++i)
        if (is_affected[i] != 0) affected.maps.push_back(all.maps[i]);
    return affected;
}

}  // namespace tilec
