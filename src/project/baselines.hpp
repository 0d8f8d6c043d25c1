#pragma once

#include "project/steps.hpp"

namespace tilec {

// The baseline that the settings name, read once. Null if there is none. Throws a UsageError if it cannot be read.
const Baseline* baseline_for(Workspace& workspace, const Settings& settings);

// Records the findings of one run. What the file says already of files that the run did not look at stays.
class BaselineWriter {
public:
    // Throws a UsageError if `file` is there and is something else.
    BaselineWriter(Disk& disk, Path file);

    // Any thread may call these.
    void add_map(const LoadedMap& loaded);
    void add_report(const FileReport& report);
    // Returns the number of findings in the file. If the script failed, its rules were not checked, and nothing is
    // written or returned.
    std::optional<std::size_t> write();

private:
    Disk& disk_;
    Path file_;
    Baseline old_;
    std::mutex mutex_;
    std::set<std::string> checked_files_;
    std::vector<FileReport> reports_;
};

}  // namespace tilec
