#pragma once

#include "diff/change.hpp"

namespace tilec {

// One of the two maps that were compared.
struct DiffSide {
    std::string path;     // As it is to be shown.
    std::string verdict;  // The smoke test's; empty if there was none.
};

struct DiffReport {
    DiffSide before, after;
    std::vector<Change> changes;

    bool is_same() const { return changes.empty() && before.verdict == after.verdict; }
};

// Lists only so many changes of one kind, and counts the rest.
std::string diff_as_text(const DiffReport& report);
std::string diff_as_json(const DiffReport& report);

}  // namespace tilec
