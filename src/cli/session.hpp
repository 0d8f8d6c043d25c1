#pragma once

#include "base/parallel.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "project/batch.hpp"
#include "report/text_report.hpp"

namespace tilec {

// One run of a command: its threads, its workspace, and the printing of its report.
class Session {
public:
    // Throws a UsageError if the command line's settings are bad.
    explicit Session(const CommonOptions& options, Disk& disk = system_disk());

    Workspace workspace;
    std::set<std::string> watched_files;  // What the maps use; gathered only with --watch.
    std::vector<FileReport> reports;      // Kept with --watch, and for the reports that programs read.
    Stream remarks = Stream::err;         // Where text can follow the report without spoiling it.

    // Runs the batch, prints each report and the summary, and returns the exit status.
    int report_batch(const Inputs& inputs, const Batch& batch, const ReportOptions& options,
                     Stream stream = Stream::out);

private:
    ThreadGroup threads_;
};

// Runs `command` in a new session. With --watch it does so again after every change to what was read, and never
// returns.
int run_or_watch(const CommonOptions& common, const ReportOptions& options,
                 const std::function<int(Session&)>& command);

}  // namespace tilec
