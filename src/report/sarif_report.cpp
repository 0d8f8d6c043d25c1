#include "base/text.hpp"
#include "report/distinct_findings.hpp"
#include "report/machine_reports.hpp"
#include "rules/catalog.hpp"

#include <cctype>
#include <fmt/core.h>
#include <map>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using Sarif = nlohmann::ordered_json;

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

Sarif sarif_rule(const Rule& rule) {
    // Code scanning knows no level for "off".
    const bool is_on = rule.severity != Severity::off;
    return {
        {"id", rule.name},
        {"shortDescription", {{"text", sarif_text(rule.summary)}}},
        {"fullDescription", {{"text", sarif_text(rule.explanation)}}},
        {"help", {{"text", sarif_text(fmt::format("{} {}", rule.summary, rule.explanation))}}},
        {"defaultConfiguration", {{"enabled", is_on}, {"level", name_of(is_on ? rule.severity : Severity::warning)}}}};
}

// The characters in each line; none if the file cannot be read.
std::vector<std::ptrdiff_t> line_widths(const Disk& disk, const std::string& file) {
    try {
        const std::string bytes = disk.read(to_path(file));
        std::string_view text = bytes;
        if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
        std::vector<std::ptrdiff_t> widths;
        for (const std::string_view line : split(text, '\n'))
            widths.push_back(std::ranges::count_if(line, [](char c) { return c != '\r' && !continues_character(c); }));
        return widths;
    } catch (const Failure&) {
        return {};
    }
}

// Code scanning needs all four ends of a region. A finding is about its whole line.
Sarif sarif_region(int line, std::span<const std::ptrdiff_t> widths) {
    const auto number = static_cast<std::size_t>(std::max(line, 1));
    return {{"startLine", number},
            {"startColumn", 1},
            {"endLine", number},
            {"endColumn", 1 + (number <= widths.size() ? widths[number - 1] : 0)}};
}

}  // namespace

std::string sarif_report(const Disk& disk, std::span<const FileReport> reports, std::string_view version) {
    Sarif rules = Sarif::array(), results = Sarif::array();
    for (const Rule& rule : all_rules()) rules.push_back(sarif_rule(rule));
    std::map<std::string_view, std::size_t> rule_indexes;
    for (const Rule& rule : all_rules()) rule_indexes.emplace(rule.name, rule_indexes.size());
    std::map<std::string, std::vector<std::ptrdiff_t>> widths;
    for (const auto& [path, finding] : distinct_findings(reports)) {
        const auto [file, is_new] = widths.try_emplace(finding.where.file);
        if (is_new) file->second = line_widths(disk, finding.where.file);
        const auto [rule, is_of_script] = rule_indexes.try_emplace(code_of(finding), rules.size());
        if (is_of_script)
            rules.push_back(sarif_rule({finding.code, rule->first, finding.severity.value_or(Severity::error),
                                        fmt::format("The project's own rule {}.", rule->first),
                                        "The project's script checks it."}));
        const Sarif place{{"artifactLocation", {{"uri", uri_of(path)}}},
                          {"region", sarif_region(finding.where.line, file->second)}};
        results.push_back({{"ruleId", rule->first},
                           {"ruleIndex", rule->second},
                           {"level", name_of(finding.severity.value_or(Severity::error))},
                           {"message", {{"text", sarif_text(finding.message + ". " + finding.remedy)}}},
                           {"locations", Sarif::array({{{"physicalLocation", place}}})}});
    }
    const Sarif run{{"tool", {{"driver", {{"name", "tilec"}, {"version", version}, {"rules", rules}}}}},
                    {"columnKind", "unicodeCodePoints"},
                    {"results", results}};
    const Sarif log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Sarif::array({run})}};
    return log.dump(1, ' ', false, Sarif::error_handler_t::replace) + '\n';  // A file's name need not be UTF-8.
}

}  // namespace tilec
