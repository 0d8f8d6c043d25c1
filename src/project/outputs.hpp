#pragma once

#include "project/inputs.hpp"

namespace tilec {

// Whether OUT names a folder rather than a file.
bool is_folder_output(const Disk& disk, const std::string& out, const Inputs& inputs);

// Where each map goes. Throws a UsageError if two would go to one file, or one to a file that is an input.
std::vector<Path> plan_outputs(const Disk& disk, const std::string& out, const Inputs& inputs,
                               std::string_view extension);

// Throws a UsageError if writing `output` would replace one of `files`, directly or through a link.
void refuse_to_overwrite(const Disk& disk, const Path& output, std::span<const std::string> files);

}  // namespace tilec
