#pragma once

#include "base/disk.hpp"

#include <span>
#include <string>
#include <vector>

namespace tilec {

struct DependencyRule {
    std::string target;
    std::vector<std::string> sources;
};

// For Make and Ninja. Each source is also a target with no recipe, so that deleting one does not stop Make.
// Throws a UsageError for a path that a depfile cannot hold.
std::string depfile(const Disk& disk, std::span<const DependencyRule> rules);

}  // namespace tilec
