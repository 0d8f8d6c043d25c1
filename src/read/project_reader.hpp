#pragma once

#include "map/project.hpp"

namespace tilec {

// Reads a .tiled-project, or a file of object types. What goes wrong is among the result's problems.
Project read_project(const Path& path);

// The file in `folder` that holds custom types for the maps in and below it, if there is one.
std::optional<Path> find_project_in(const Path& folder);

}  // namespace tilec
