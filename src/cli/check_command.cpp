#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/affected.hpp"
#include "project/baselines.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct CheckOptions {
    CommonOptions common;
    ReportOptions report;
    bool changed = false;
    std::string write_baseline;
};

int run_check(const CheckOptions& options, Session& session) {
    Workspace& workspace = session.workspace;
    std::optional<BaselineWriter> writer;
    if (!options.write_baseline.empty()) writer.emplace(workspace.disk, normal_path(to_path(options.write_baseline)));
    workspace.ignores_baselines = writer.has_value();

    const auto check_map = [&](std::size_t, const LoadedMap& loaded, FileReport& report) {
        if (writer) writer->add_map(loaded);
        check_and_prove(workspace, loaded, derive(workspace, loaded), Depth::verdict, report);
    };
    const auto record = [&](const FileReport& report) {
        if (writer) writer->add_report(report);
    };
    const std::vector<std::string>& paths = options.common.paths;
    const int status =
        session.report_batch(options.changed ? find_affected(workspace, paths) : workspace.find(paths),
                             {.work = check_map, .on_report = record, .allows_known_failures = true}, options.report);
    if (!writer || status == exit_usage) return status;
    const std::optional<std::size_t> count = writer->write();
    if (!count) print_error("the baseline was not written, since the script failed");
    else if (!options.report.quiet)
        print_note(fmt::format("{} now has {}", options.write_baseline, count_of(*count, "finding")));
    return count ? exit_ok : exit_map_errors;
}

}  // namespace

Action declare_check(Arguments& arguments) {
    const auto options = std::make_shared<CheckOptions>();
    arguments.maps(options->common);
    arguments.reporting(options->report);
    arguments.flag("--changed", options->changed, "PATHs are changed files of any kind: check the maps that use them");
    arguments.option("--write-baseline", "FILE", options->write_baseline,
                     "Record the findings, so that --baseline counts only new ones");
    return [options] {
        if (options->report.watch && !options->write_baseline.empty())
            throw UsageError{"--write-baseline with --watch would accept every new finding; leave one of them out"};
        return run_or_watch(options->common, options->report,
                            [&](Session& session) { return run_check(*options, session); });
    };
}

}  // namespace tilec
