#include "report/distinct_findings.hpp"
#include "report/machine_reports.hpp"
#include "rules/catalog.hpp"

#include <cctype>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

std::string uri_of(const std::string& path) {
    const bool is_absolute = to_path(path).is_absolute();
    std::string uri = !is_absolute ? "" : path.starts_with('/') ? "file://" : "file:///";
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                              std::string_view{"/-._~"}.find(c) != std::string_view::npos || (c == ':' && is_absolute);
        uri += is_plain ? std::string{c} : fmt::format("%{:02X}", byte);
    }
    return uri;
}

// In a SARIF message, square brackets make a link and braces a placeholder.
std::string sarif_text(std::string_view text) {
    std::string out;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == '\\') out += '\\';
        if (c == '{' || c == '}') out += c;
        out += c;
    }
    return out;
}

std::string_view sarif_level(Severity severity) {
    return severity == Severity::off ? "none" : name_of(severity);
}

}  // namespace

std::string sarif_report(std::span<const FileReport> reports, std::string_view version) {
    using Sarif = nlohmann::ordered_json;
    Sarif rules = Sarif::array(), results = Sarif::array();
    for (const Rule& rule : all_rules())
        rules.push_back({{"id", rule.name},
                         {"shortDescription", {{"text", sarif_text(rule.summary)}}},
                         {"fullDescription", {{"text", sarif_text(rule.explanation)}}},
                         {"defaultConfiguration", {{"level", sarif_level(rule.severity)}}}});
    for (const auto& [path, finding] : distinct_findings(reports)) {
        const Sarif place{{"artifactLocation", {{"uri", uri_of(path)}}},
                          {"region", {{"startLine", std::max(finding.where.line, 1)}}}};
        results.push_back({{"ruleId", rule_of(finding.code).name},
                           {"ruleIndex", static_cast<int>(finding.code)},
                           {"level", sarif_level(finding.severity.value_or(Severity::error))},
                           {"message", {{"text", sarif_text(finding.message + ". " + finding.remedy)}}},
                           {"locations", Sarif::array({{{"physicalLocation", place}}})}});
    }
    const Sarif run{{"tool", {{"driver", {{"name", "tilec"}, {"version", version}, {"rules", rules}}}}},
                    {"results", results}};
    return Sarif{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Sarif::array({run})}}
               .dump(1, ' ', false, Sarif::error_handler_t::replace) +
           '\n';
}

}  // namespace tilec
