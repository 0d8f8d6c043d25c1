#pragma once

#include "project/steps.hpp"
#include "report/info_report.hpp"

namespace tilec {

// What `tilec info` shows. It refers to both arguments.
MapInfo gather_info(const LoadedMap& loaded, const DerivedLevel& derived);

}  // namespace tilec
