#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/affected.hpp"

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
    arguments.flag("--changed", options->changed, "PATHs are changed files of any kind: check the maps that use them");
    return [options] {
        return run_or_watch(options->common, options->report, [&](Session& session) {
            Workspace& workspace = session.workspace;
            const std::vector<std::string>& paths = options->common.paths;
            const Batch batch{[&](std::size_t, const LoadedMap& loaded, FileReport& report) {
                check_and_prove(workspace, loaded, derive(workspace, loaded), Depth::verdict, report);
            }};
            return session.report_batch(options->changed ? find_affected(workspace, paths) : workspace.find(paths),
                                        batch, options->report);
        });
    };
}

}  // namespace tilec
