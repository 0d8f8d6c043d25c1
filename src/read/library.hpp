#pragma once

#include "base/once_cache.hpp"
#include "map/map.hpp"
#include "read/tiled/front_end.hpp"
#include "read/types/project_finder.hpp"

namespace tilec {

// The files that maps share: tilesets, templates, projects and image sizes. Each is read once, from any thread.
class Library {
public:
    explicit Library(const Disk& disk) : disk_{disk}, finder_{disk} {}

    // The custom types for the maps in `folder`: those of `types_file` or, if that is empty, those that a search finds.
    std::shared_ptr<const Project> project_for(const Path& folder, const Path& types_file);
    // These throw a Failure if the file is missing or broken.
    std::shared_ptr<const Tileset> tileset(const FileRef& source, const Project& project);
    std::shared_ptr<const Template> object_template(const FileRef& source);

    // Fills in whether the image is there, and its real size.
    void inspect(Image& image);

    // For a front end that reads a file of this project.
    Links links(const Project& project);

private:
    const Disk& disk_;
    ProjectFinder finder_;
    OnceCache<std::vector<Path>> candidates_;
    OnceCache<std::shared_ptr<const Project>> projects_;
    OnceCache<std::shared_ptr<const Tileset>> tilesets_;
    OnceCache<std::shared_ptr<const Template>> templates_;
    OnceCache<Image> images_;
};

}  // namespace tilec
