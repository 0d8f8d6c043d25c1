#include "report/distinct_findings.hpp"

#include <set>
#include <tuple>

namespace tilec {

std::vector<NamedFinding> distinct_findings(std::span<const FileReport> reports) {
    std::vector<NamedFinding> distinct;
    std::set<std::tuple<std::string_view, int, std::string_view, std::optional<Severity>>> seen;
    for (const FileReport& report : reports)
        for (const Finding& finding : report.findings)
            if (seen.emplace(finding.where.file, finding.where.line, finding.message, finding.severity).second)
                distinct.push_back({report.path_of(finding), finding});
    return distinct;
}

}  // namespace tilec
