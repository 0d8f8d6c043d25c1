#include "base/text.hpp"
#include "report/distinct_findings.hpp"
#include "report/machine_reports.hpp"
#include "rules/findings_log.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// A line break would end the command, and the rest could be read as another one. `special` would end a property.
std::string escape(std::string_view text, std::string_view special) {
    std::string out;
    for (const char c : text) {
        const bool is_special = c == '%' || c == '\r' || c == '\n' || special.find(c) != std::string_view::npos;
        out += is_special ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string{c};
    }
    return printable(out);
}

std::string annotation(const NamedFinding& at, Severity severity, std::string_view title, std::string_view message) {
    return fmt::format("::{} file={},line={},title={}::{}\n", severity == Severity::note ? "notice" : name_of(severity),
                       escape(at.path, ":,"), at.finding.where.line, title, escape(message, ""));
}

}  // namespace

// GitHub shows ten annotations of each kind for a step, and silently drops the others. So where there are more, the
// tenth counts and lists all that remain.
std::string github_report(std::span<const FileReport> reports) {
    constexpr std::size_t most_shown = 10;
    std::vector<FileReport> folded;
    for (const FileReport& report : reports) folded.push_back({report.file, report.path, fold(report.findings)});
    const std::vector<NamedFinding> findings = distinct_findings(folded);
    std::string text;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        std::vector<const NamedFinding*> kind;
        for (const NamedFinding& each : findings)
            if (each.finding.severity.value_or(Severity::error) == severity) kind.push_back(&each);
        const std::size_t shown = kind.size() > most_shown ? most_shown - 1 : kind.size();
        for (const NamedFinding* each : std::span{kind}.first(shown))
            text += annotation(*each, severity, code_of(each->finding),
                               each->finding.message + '\n' + each->finding.remedy);
        if (shown == kind.size()) continue;
        const std::string title = fmt::format("{} more {}s", kind.size() - shown, name_of(severity));
        std::string list = title + ", since GitHub shows only ten:";
        for (const NamedFinding* each : std::span{kind}.subspan(shown))
            list += fmt::format("\n{}:{}: {} [{}]", each->path, each->finding.where.line, each->finding.message,
                                code_of(each->finding));
        text += annotation(*kind[shown], severity, title, list);
    }
    return text;
}

}  // namespace tilec
