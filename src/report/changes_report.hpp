#pragma once

#include "report/file_report.hpp"

namespace tilec {

// For --watch: the findings that have come and gone between two runs, a line for each.
std::string changes_text(std::span<const FileReport> before, std::span<const FileReport> after);

}  // namespace tilec
