#pragma once

#include "base/disk.hpp"
#include "report/file_report.hpp"

// The reports that programs read. Users' text in them stays text.
namespace tilec {

// schemas/report.schema.json describes it.
std::string json_report(std::span<const FileReport> reports);
// Its two parts: one file's entry, and the frame around all entries.
std::string json_entry(const FileReport& report);
std::string json_files(std::span<const std::string> entries);
// SARIF 2.1.0. It reads the files that have findings, since it must say where their lines end.
std::string sarif_report(const Disk& disk, std::span<const FileReport> reports, std::string_view version);
// Workflow commands, which GitHub Actions shows as annotations.
std::string github_report(std::span<const FileReport> reports);

// A list of {"keys", "frames"}, as `smoke --replay` reads it.
std::string replay_json(const Replay& replay);

}  // namespace tilec
