#pragma once

#include "project/steps.hpp"
#include "report/diff_report.hpp"

namespace tilec {

// The earlier and the later version of a map; none where the file was added or deleted.
using MapVersions = std::array<std::optional<Input>, 2>;

// `words` are the arguments that git gives a diff driver, and `prefix` is the folder that git was started in.
// Throws a UsageError if they are not.
MapVersions versions_from_git(const Disk& disk, std::span<const std::string> words, const Path& prefix);

// What changed or, if a version cannot be read, the reports on those that cannot.
std::variant<DiffReport, std::vector<FileReport>> compare_maps(Workspace& workspace, const MapVersions& versions);

}  // namespace tilec
