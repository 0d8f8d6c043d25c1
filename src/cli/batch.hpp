#pragma once

#include "cli/examine.hpp"
#include "cli/terminal.hpp"

#include <set>

namespace tilec {

// Takes many maps through the same steps, on all cores, and reports on them in the order of the inputs.
struct Batch {
    Stage stage = Stage::smoke;
    LevelFiles level_files = LevelFiles::play;
    Stream stream = Stream::out;  // For the report.
    bool detail = false;
    // Called for each map once it is examined, on any thread. A UsageError from it fails that map alone.
    std::function<void(std::size_t index, Examination&)> finish;

    struct Result {
        int status = exit_ok;
        std::set<std::string> files_read;  // Only with --watch.
    };
    Result run(Workspace& workspace, const Inputs& inputs, const ReportOptions& options) const;
};

// Runs `once` with a fresh workspace; with --watch, again after every change to what it read, for ever.
int run_or_watch(const CommonOptions& common, const ReportOptions& options,
                 const std::function<Batch::Result(Workspace&)>& once);

}  // namespace tilec
