#pragma once

#include <string>
#include <vector>

namespace tilec {

enum ExitStatus : int { exit_ok = 0, exit_map_errors = 1, exit_usage = 2 };

// What every command that reads maps is told.
struct CommonOptions {
    std::vector<std::string> paths;
    std::string config, baseline;
    std::vector<std::string> assignments;  // From --set.
    std::string mode;
    bool no_smoke = false, strict = false;
    int jobs = 0;  // 0 is one for each core.
};

struct ReportOptions {
    std::string format = "text";
    bool quiet = false, watch = false;
    bool detail = false;   // All that the smoke test knows.
    bool verbose = false;  // And how the search got there.
};

}  // namespace tilec
