#pragma once

#include "project/workspace.hpp"

namespace tilec {

// The maps and worlds that a change to `paths` can break: those below the working folder, and those in the projects of
// paths outside it. The paths are files of any kind, or folders, and may have been deleted.
Inputs find_affected(Workspace& workspace, std::span<const std::string> paths);

}  // namespace tilec
