#pragma once

#include "report/file_report.hpp"

namespace tilec {

struct NamedFinding {
    std::string path;  // Of the file that it is in, as the user would name it.
    const Finding& finding;
};

// All findings in order. One in a tileset or template that many maps share comes once.
std::vector<NamedFinding> distinct_findings(std::span<const FileReport> reports);

}  // namespace tilec
