#pragma once

#include "project/steps.hpp"
#include "report/info_report.hpp"
#include "report/starter_settings.hpp"

namespace tilec {

// What `tilec info` shows. It refers to both arguments.
MapInfo gather_info(const LoadedMap& loaded, const DerivedLevel& derived);

// What `tilec init` goes by: the maps in a folder, if there are any.
ProjectSurvey survey_project(Workspace& workspace, const Path& folder);

}  // namespace tilec
