#include "report/distinct_findings.hpp"

#include <map>
#include <tuple>

namespace tilec {

std::vector<NamedFinding> distinct_findings(std::span<const FileReport> reports) {
    std::vector<NamedFinding> distinct;
    using Key = std::tuple<std::string_view, int, std::string_view, std::optional<Severity>>;
    std::map<Key, const FileReport*> first_in;
    for (const FileReport& report : reports) {
        for (const Finding& finding : report.findings) {
            const Key key{finding.where.file, finding.where.line, finding.message, finding.severity};
            if (first_in.try_emplace(key, &report).first->second == &report)
                distinct.push_back({report.path_of(finding), finding});
        }
    }
    return distinct;
}

}  // namespace tilec
