#include "project/scripting.hpp"

#include <fmt/core.h>

namespace tilec {

void attach_script(Workspace& workspace, LoadedMap& loaded) {
    Settings& settings = loaded.settings;
    if (!workspace.disk.exists(settings.script))
        throw UsageError{
            fmt::format("the script {} is not there; correct the setting `script`", display_path(settings.script))};
    const auto result = std::make_shared<const ScriptResult>(
        run_script(workspace.disk, settings.script, workspace.settings_of(loaded.input.file).folder(), loaded.map));
    for (const auto& [code, grade] : settings.script_grades)
        if (!result->failure && !result->may_report(code))
            throw UsageError{
                fmt::format("rules.{}: neither tilec nor the script has such a rule; did you mean 'rules.{}'?", code,
                            nearest_rule(code))};
    loaded.script = result;
    settings.level.describe =
        settings.doors.describe = [result](const Map&, const Subject& subject) { return result->describe(subject); };
}

// The settings regrade a finding by its own code, or else with all others of the script.
Findings grade_script_reports(const LoadedMap& loaded) {
    const Settings& settings = loaded.settings;
    const Grades none;
    FindingsLog log{none, &loaded.map};
    for (auto [finding, part] : loaded.script->reports) {
        if (settings.grades.contains(Code::script_rule)) finding.severity = settings.grades.at(Code::script_rule);
        for (const auto& [code, grade] : settings.script_grades)
            if (equal_ignoring_case(code, finding.script_code)) finding.severity = grade;
        log.add(std::move(finding), part);
    }
    return log.finish();
}

}  // namespace tilec
