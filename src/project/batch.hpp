#pragma once

#include "project/steps.hpp"

namespace tilec {

// Runs `work`. A Failure from it, or a lack of memory, becomes an error in the report, by default at `line`.
void record_failure(FileReport& report, int line, const std::function<void()>& work);

// Loads one map, and gives it to `work`, which may keep it. Returns nothing for a file that was found in a folder but
// is no level: automapping rules. Throws a UsageError only for bad settings.
std::optional<FileReport> process_map(Workspace& workspace, const Input& input,
                                      const std::function<void(LoadedMap&, FileReport&)>& work);

// Takes many maps through the same work, on all threads, and then checks what concerns several maps at once.
struct Batch {
    // `index` is that of the map among the inputs. A UsageError from it fails only that map.
    std::function<void(std::size_t index, const LoadedMap&, FileReport&)> work;
    // For each map in the order of the inputs, whatever the number of threads, and then for other files that have
    // findings. One call at a time.
    std::function<void(const FileReport&)> on_report;
    bool is_check = true;  // Unused selectors are reported, and the baseline applies.
    // Whether the baseline can allow a map that cannot be read. It cannot where the map must give an output.
    bool allows_known_failures = false;
};

// Throws a UsageError if the inputs turn out to hold no level at all.
void run_batch(Workspace& workspace, const Inputs& inputs, const Batch& batch);

}  // namespace tilec
