#pragma once

#include "picture/annotations.hpp"
#include "project/steps.hpp"

namespace tilec {

// What a picture shows of a report: its verdict and findings.
Annotations annotate(const FileReport& report);
// The same, with the report's runs played frame by frame.
Annotations annotate(const FileReport& report, const Settings& settings, const Level& level, const Playable& playable);

}  // namespace tilec
