#pragma once

#include "base/disk.hpp"
#include "base/once_cache.hpp"

namespace tilec {

// Finds the files that may hold a map's custom types. Maps do not name their project, so this is a search.
// Each folder is listed once, from any thread.
class ProjectFinder {
public:
    explicit ProjectFinder(const Disk& disk) : disk_{disk} {}

    // Best first: the projects and exported types at or above `folder`, within its repository, nearest first. If no
    // project is among them, a nearby project that lists the folder as its own comes before them all.
    std::vector<Path> candidates_for(const Path& folder);

private:
    struct Listing {
        std::vector<Path> projects, exported_types, subfolders;
        bool is_repository = false;
    };

    const Listing& list(const Path& folder);
    std::optional<Path> find_owner(const Path& folder, const Path& below);

    const Disk& disk_;
    OnceCache<Listing> listings_;
    OnceCache<std::vector<Path>> project_folders_;
};

}  // namespace tilec
