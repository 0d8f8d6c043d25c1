#include "base/parallel.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace tilec {
namespace {

struct CheckOptions {
    CommonOptions common;
    ReportOptions report;
    bool changed = false;
};

// The maps below the working folder that are, or use, one of the files named.
Inputs affected_maps(Workspace& workspace, std::span<const std::string> paths) {
    std::set<std::string> changed;
    for (const std::string& path : paths) changed.insert(to_text(normal_path(to_path(path))));
    Inputs all = find_inputs(std::array<std::string, 1>{"."}, workspace.configuration());
    const auto is_changed = [&](const Input& input) { return changed.contains(to_text(input.file)); };
    const bool any_map_changed = std::ranges::any_of(all.maps, is_changed);

    std::vector<char> is_affected(all.maps.size());
    parallel_for(all.maps.size(), [&](std::size_t i) {
        const Examination examination{workspace, all.maps[i], Stage::level};
        std::vector<std::string> files = examination.files_read();
        for (const Finding& finding : examination.report.findings) files.push_back(finding.where.file);
        // Through doors, a change to any map can break this one. A map that cannot be read may have lost a file to the
        // change.
        is_affected[i] = (any_map_changed && !examination.settings.doors.select.empty()) ||
                         (!examination.map && !any_map_changed) ||
                         std::ranges::any_of(files, [&](const std::string& file) { return changed.contains(file); });
    });
    Inputs affected;
    for (std::size_t i = 0; i < all.maps.size(); ++i)
        if (is_affected[i] != 0) affected.maps.push_back(all.maps[i]);
    std::ranges::copy_if(all.worlds, std::back_inserter(affected.worlds), is_changed, &WorldInput::input);
    return affected;
}

}  // namespace

Action declare_check(Arguments& arguments) {
    const auto options = std::make_shared<CheckOptions>();
    arguments.maps(options->common);
    arguments.reporting(options->report);
    arguments.flag("--changed", options->changed,
                   "PATHs are changed files of any kind: check the maps here that use them");
    return [options] {
        return run_or_watch(options->common, options->report, [&](Workspace& workspace) {
            const std::vector<std::string>& paths = options->common.paths;
            return Batch{}.run(workspace, options->changed ? affected_maps(workspace, paths) : workspace.find(paths),
                               options->report);
        });
    };
}

}  // namespace tilec
