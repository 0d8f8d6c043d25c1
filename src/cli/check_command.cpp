#include "cli/affected.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace tilec {
namespace {

struct CheckOptions {
    CommonOptions common;
    ReportOptions report;
    bool changed = false;
};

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
            return Batch{}.run(workspace, options->changed ? find_affected(workspace, paths) : workspace.find(paths),
                               options->report);
        });
    };
}

}  // namespace tilec
