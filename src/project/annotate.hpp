#pragma once

#include "picture/annotations.hpp"
#include "project/steps.hpp"

namespace tilec {

// What a picture shows of a report: its verdict and findings.
Annotations annotate(const FileReport& report);
// The same for a map that was read, with the report's runs played frame by frame.
Annotations annotate(const FileReport& report, const LoadedMap& loaded, const DerivedLevel& derived,
                     const std::optional<Playable>& playable);

}  // namespace tilec
