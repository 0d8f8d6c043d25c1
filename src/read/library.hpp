#pragma once

#include "base/once_cache.hpp"
#include "map/map.hpp"
#include "read/front_end.hpp"

namespace tilec {

// The files that maps share: tilesets, templates, projects and image sizes. Each is read once, from any thread.
class Library {
public:
    // The custom types from the nearest project at or above `folder`, within its repository.
    std::shared_ptr<const Project> project_for(const Path& folder);
    // These throw a Failure if the file is missing or broken.
    std::shared_ptr<const Tileset> tileset(const FileRef& source, const Project& project);
    std::shared_ptr<const Template> object_template(const FileRef& source);

    // Fills in whether the image is there, and its real size.
    void inspect(Image& image);

    // For a front end that reads a file of this project.
    Links links(const Project& project);

private:
    OnceCache<std::shared_ptr<const Project>> projects_;
    OnceCache<std::shared_ptr<const Tileset>> tilesets_;
    OnceCache<std::shared_ptr<const Template>> templates_;
    OnceCache<Image> images_;
};

}  // namespace tilec
