#include "read/types/project_finder.hpp"

#include "base/text.hpp"
#include "read/types/project_reader.hpp"

#include <algorithm>

namespace tilec {
namespace {

// The search for a project in another folder runs for every game that has none, so it is kept short.
constexpr int project_search_depth = 2;              // Enough for tools/tiled/game.tiled-project.
constexpr std::size_t project_search_folders = 200;  // Below each folder that is searched.
constexpr std::size_t levels_outside_repository = 3;

}  // namespace

const ProjectFinder::Listing& ProjectFinder::list(const Path& folder) {
    return listings_.get(to_text(folder), [&] {
        Listing listing;
        for (const Disk::Entry& entry : disk_.entries(folder)) {
            const std::string name = to_lower(to_text(entry.path.filename()));
            if (name == ".git") listing.is_repository = true;
            if (name.starts_with("._")) continue;
            if (name.ends_with(".tiled-project")) listing.projects.push_back(entry.path);
            else if (name == "propertytypes.json" || name == "objecttypes.xml" || name == "objecttypes.json")
                listing.exported_types.push_back(entry.path);
            else if (name != ".git" && name != "node_modules" && entry.kind == Disk::Kind::folder)
                listing.subfolders.push_back(entry.path);
        }
        std::ranges::sort(listing.exported_types, std::greater{});  // The newer kind, property types, comes first.
        return listing;
    });
}

std::optional<Path> ProjectFinder::find_owner(const Path& folder, const Path& below) {
    std::vector<std::pair<const Listing*, int>> queue{{&list(below), 0}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [listing, depth] = queue[next];
        for (const Path& project : listing->projects) {
            const auto& own =
                project_folders_.get(to_text(project), [&] { return read_project_folders(disk_, project); });
            if (std::ranges::any_of(own, [&](const Path& each) { return !each.empty() && is_in_folder(folder, each); }))
                return project;
        }
        if (depth == project_search_depth || (depth > 0 && listing->is_repository)) continue;
        for (const Path& subfolder : listing->subfolders)
            if (queue.size() < project_search_folders) queue.emplace_back(&list(subfolder), depth + 1);
    }
    return std::nullopt;
}

std::vector<Path> ProjectFinder::candidates_for(const Path& folder) {
    std::vector<Path> candidates, ancestors;
    bool has_project = false;
    for (Path at = folder;; at = at.parent_path()) {
        const Listing& listing = list(at);
        std::ranges::copy(listing.projects, std::back_inserter(candidates));
        std::ranges::copy(listing.exported_types, std::back_inserter(candidates));
        has_project = has_project || !listing.projects.empty();
        // Outside a repository, the top folders such as /home hold the files of other games.
        const bool is_top = !at.parent_path().has_relative_path();
        if (listing.is_repository || !is_top) ancestors.push_back(at);
        if (listing.is_repository) break;
        if (at.has_relative_path()) continue;
        ancestors.resize(std::min(ancestors.size(), levels_outside_repository));
        break;
    }
    if (has_project) return candidates;
    for (const Path& ancestor : ancestors) {
        if (const auto owner = find_owner(folder, ancestor)) {
            candidates.insert(candidates.begin(), *owner);
            break;
        }
    }
    return candidates;
}

}  // namespace tilec
