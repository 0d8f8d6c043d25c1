#pragma once

#include "cli/examine.hpp"
#include "picture/annotations.hpp"

namespace tilec {

// The worst verdict among the map's starts; empty if there was no smoke test.
std::string overall_verdict(const FileReport& report);

// Plays the map's replays, and notes what a picture needs of them and of its findings.
Annotations annotate(const Examination& examination);

}  // namespace tilec
