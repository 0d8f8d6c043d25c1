#pragma once

#include "cli/workspace.hpp"

namespace tilec {

// The maps and worlds below the working folder that a change to `paths` can break. These are files of any kind, or
// folders, and may have been deleted.
Inputs find_affected(Workspace& workspace, std::span<const std::string> paths);

}  // namespace tilec
