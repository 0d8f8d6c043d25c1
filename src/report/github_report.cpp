#include "base/text.hpp"
#include "report/distinct_findings.hpp"
#include "report/machine_reports.hpp"
#include "rules/catalog.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// A line break would end the command and let the rest pass for another; so would `special` end a property.
std::string escape(std::string_view text, std::string_view special) {
    std::string out;
    for (const char c : text) {
        const bool is_special = c == '%' || c == '\r' || c == '\n' || special.find(c) != std::string_view::npos;
        out += is_special ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string{c};
    }
    return printable(out);
}

}  // namespace

std::string github_report(std::span<const FileReport> reports) {
    std::string text;
    for (const auto& [path, finding] : distinct_findings(reports)) {
        const Severity severity = finding.severity.value_or(Severity::error);
        text += fmt::format("::{} file={},line={},title={}::{}\n",
                            severity == Severity::note ? "notice" : name_of(severity), escape(path, ":,"),
                            finding.where.line, rule_of(finding.code).name,
                            escape(finding.message + '\n' + finding.remedy, ""));
    }
    return text;
}

}  // namespace tilec
