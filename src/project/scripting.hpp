#pragma once

#include "project/steps.hpp"

namespace tilec {

// Runs the script of the settings on a map that has been read, and lets `derive` and the doors ask what it said.
// Throws a UsageError if the script is not there, or the settings grade a rule that it cannot have.
void attach_script(Workspace& workspace, LoadedMap& loaded);

// What the script reported, graded.
Findings grade_script_reports(const LoadedMap& loaded);

}  // namespace tilec
