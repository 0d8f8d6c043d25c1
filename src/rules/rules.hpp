#pragma once

#include "base/disk.hpp"
#include "rules/findings_log.hpp"
#include "rules/project_rules.hpp"
#include "smoke/smoke.hpp"

#include <functional>

// The families of rules. Each asks its questions of a map that is already read, and carries on after a finding.
namespace tilec {

void check_files(const Disk& disk, const Map& map, FindingsLog& log);
void check_content(const Map& map, const DerivedLevel& derived, FindingsLog& log);
// Whether the project's script may report a code, so that a property can regrade it.
using IsScriptCode = std::function<bool(std::string_view)>;
void check_values(const Map& map, const IsScriptCode& is_script_code, FindingsLog& log);
void check_project_rules(const Map& map, const ProjectRules& rules, FindingsLog& log);

// Whether there is a start, a goal and something solid. Returns false if the lack of ground is an error.
bool check_roles(const Map& map, const DerivedLevel& derived, FindingsLog& log);
// Calls check_roles too. Returns the starts that are worth a smoke test.
std::vector<const Marker*> check_markers(const Map& map, const DerivedLevel& derived, const World& world,
                                         const SmokeSettings& smoke, FindingsLog& log);
// Reports the starts that are not among `playable`, in a level that has a goal.
void check_no_start_is_skipped(const Map& map, const DerivedLevel& derived, std::span<const Marker* const> playable,
                               FindingsLog& log);
void check_runs(const Map& map, const DerivedLevel& derived, const SmokeSettings& settings, std::span<const Run> runs,
                FindingsLog& log);

}  // namespace tilec
