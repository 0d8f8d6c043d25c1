#pragma once

#include "base/disk.hpp"
#include "map/project.hpp"

#include <span>

namespace tilec {

// Reads the custom types of the first file that has any: a .tiled-project, or types that Tiled exported as JSON or
// XML. What goes wrong is among the result's problems.
Project read_project(const Disk& disk, std::span<const Path> candidates);

// The folders that a .tiled-project lists as its own; none if it is broken.
std::vector<Path> read_project_folders(const Disk& disk, const Path& path);

}  // namespace tilec
