#include "cli/session.hpp"

#include "report/machine_reports.hpp"

namespace tilec {
namespace {

std::vector<std::string> assignments_of(const CommonOptions& options) {
    std::vector<std::string> all = options.assignments;
    if (!options.mode.empty()) all.push_back("mode=\"" + options.mode + '"');
    if (!options.baseline.empty()) all.push_back("baseline=" + to_text(normal_path(to_path(options.baseline))));
    if (options.no_smoke) all.emplace_back("smoke.enabled=false");
    if (options.strict) all.emplace_back("strict=true");
    return all;
}

}  // namespace

Session::Session(const CommonOptions& options, Disk& disk)
    : workspace{disk, options.config, assignments_of(options)}, threads_{options.jobs} {}

int Session::report_batch(const Inputs& inputs, const Batch& batch, const ReportOptions& options, Stream stream) {
    const bool is_text = options.format == "text";
    remarks = is_text ? stream : Stream::err;
    TextReport text{{wants_colour(stream), options.quiet, options.detail, options.verbose}};
    ProgressLine progress{inputs.maps.size()};
    int status = exit_ok;
    std::mutex mutex;
    const auto watch = [&](const std::string& file) {
        const std::scoped_lock lock{mutex};
        watched_files.insert(file);
    };

    Batch printed = batch;
    printed.work = [&](std::size_t index, const LoadedMap& loaded, FileReport& report) {
        if (options.watch) std::ranges::for_each(files_named(loaded), watch);
        if (options.watch && may_have_doors(loaded))
            std::ranges::for_each(doors_of_project(workspace, loaded.input.file).files, watch);
        batch.work(index, loaded, report);
    };
    printed.on_report = [&](const FileReport& report) {
        if (batch.on_report) batch.on_report(report);
        for (const Finding& finding : report.findings)
            if (options.watch) watch(finding.where.file);
        const std::string lines = is_text ? text.add(report) : "";
        if (!is_text || options.watch) reports.push_back(report);
        if (!lines.empty() || !report.usage_error.empty() || !report.printed.empty()) progress.clear();
        for (const std::string& line : report.printed) print_text(Stream::err, printable(line) + '\n');
        print_text(stream, lines);
        if (!report.usage_error.empty()) print_error(report.usage_error);
        status = std::max<int>(status, !report.usage_error.empty() ? exit_usage
                                       : report.has_failed()       ? exit_map_errors
                                                                   : exit_ok);
        if (report.is_map) progress.advance();
    };
    run_batch(workspace, inputs, printed);

    progress.clear();
    print(stream, is_text                     ? text.summary()
                  : options.format == "json"  ? json_report(reports)
                  : options.format == "sarif" ? sarif_report(workspace.disk, reports, version())
                                              : github_report(reports));
    return status;
}

}  // namespace tilec
