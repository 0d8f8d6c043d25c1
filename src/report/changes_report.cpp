#include "report/changes_report.hpp"

#include "base/text.hpp"
#include "report/distinct_findings.hpp"
#include "rules/findings_log.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// The reports with only the findings that `others` do not have.
std::vector<FileReport> without_findings_of(std::span<const FileReport> reports, std::span<const FileReport> others) {
    const Baseline known{others};
    std::vector<FileReport> rest;
    for (const FileReport& report : reports) {
        Baseline::Matched matched;
        known.take_known(rest.emplace_back(FileReport{report.file, report.path, report.findings}).findings, matched);
    }
    return rest;
}

std::string change_lines(std::string_view label, std::vector<FileReport> reports) {
    for (FileReport& report : reports) report.findings = fold(report.findings);
    std::string text;
    for (const auto& [path, finding] : distinct_findings(reports))
        text += printable(fmt::format("  {} {}:{}: {} [{}]", label, path, finding.where.line, finding.message,
                                      code_of(finding))) +
                '\n';
    return text;
}

}  // namespace

std::string changes_text(std::span<const FileReport> before, std::span<const FileReport> after) {
    // Work on a map ended early, so its other findings were not looked for. That does not make them fixed.
    std::set<std::string_view> unfinished;
    for (const FileReport& report : after)
        if (std::ranges::any_of(report.findings, is_fatal)) unfinished.insert(report.file);
    std::vector<FileReport> fixed = without_findings_of(before, after);
    std::erase_if(fixed, [&](const FileReport& report) { return unfinished.contains(report.file); });
    const std::vector<FileReport> added = without_findings_of(after, before);

    const std::size_t new_count = distinct_findings(added).size(), fixed_count = distinct_findings(fixed).size();
    if (new_count + fixed_count == 0) return "since the last run: the same findings\n";
    return fmt::format("since the last run: {} new, {} fixed\n", new_count, fixed_count) +
           change_lines("fixed", fixed) + change_lines("new  ", added);
}

}  // namespace tilec
