#include "report/diff_report.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_listed = 50, longest_value = 100;

std::string span_of(std::string_view noun, int first, int count) {
    return count == 1 ? fmt::format("{} {}", noun, first) : fmt::format("{}s {} to {}", noun, first, first + count - 1);
}

std::string describe(const CellChange& cells) {
    std::vector<std::string> parts;
    for (const auto& [count, verb] :
         {std::pair{cells.painted, "painted"}, {cells.erased, "erased"}, {cells.replaced, "replaced"}})
        if (count > 0) parts.push_back(fmt::format("{} {}", count_of(static_cast<std::size_t>(count), "cell"), verb));
    return fmt::format(", {}, {}: {}", span_of("column", cells.bounds.x, cells.bounds.width),
                       span_of("row", cells.bounds.y, cells.bounds.height), join(parts, ", "));
}

// A long value is cut to the part around its first difference from `other`.
std::string excerpt(std::string_view value, std::string_view other) {
    if (value.empty()) return "none";
    if (value.size() <= longest_value) return std::string{value};
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(value, other).in1 - value.begin());
    const auto whole_character = [&](std::size_t position) {
        while (position < value.size() && continues_character(value[position])) ++position;
        return std::min(position, value.size());
    };
    const std::size_t begin = whole_character(common - std::min(common, longest_value / 4));
    const std::size_t end = whole_character(begin + longest_value);
    return fmt::format("{}{}{}", begin > 0 ? "..." : "", value.substr(begin, end - begin),
                       end < value.size() ? "..." : "");
}

std::string describe(const Change& change) {
    constexpr std::array signs{'+', '-', '~'};
    std::string text = printable(fmt::format("{} {}{}", signs[static_cast<std::size_t>(change.kind)], change.name,
                                             change.cells ? describe(*change.cells) : "")) +
                       "\n";
    for (const FieldChange& field : change.fields) {
        const std::string before = excerpt(field.before, field.after), after = excerpt(field.after, field.before);
        const std::string value = change.kind == Change::Kind::added     ? after
                                  : change.kind == Change::Kind::removed ? before
                                                                         : fmt::format("{} -> {}", before, after);
        text += printable(fmt::format("    {}: {}", field.field, value)) + "\n";
    }
    return text;
}

// Regions of one layer, tiles and objects can be very many.
bool are_alike(const Change& a, const Change& b) {
    return a.subject == b.subject && a.kind == b.kind && (!a.cells || a.name == b.name);
}

std::string describe_verdicts(const DiffReport& report) {
    const auto verdict = [](const DiffSide& side) { return side.verdict.empty() ? "none" : side.verdict; };
    if (report.before.verdict != report.after.verdict)
        return fmt::format("verdict changed: {} -> {}\n", verdict(report.before), verdict(report.after));
    return report.after.verdict.empty() ? "" : fmt::format("verdict unchanged: {}\n", report.after.verdict);
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json to_json(const Change& change) {
    Json entry{{"kind", name_of(change.kind)},
               {"subject", name_of(change.subject)},
               {"name", change.name},
               {"line", change.line}};
    if (const auto& cells = change.cells)
        entry["cells"] = {{"bounds", {cells->bounds.x, cells->bounds.y, cells->bounds.width, cells->bounds.height}},
                          {"painted", cells->painted},
                          {"erased", cells->erased},
                          {"replaced", cells->replaced}};
    Json& fields = entry["fields"] = Json::array();
    for (const FieldChange& field : change.fields)
        fields.push_back(
            {{"field", field.field}, {"before", text_or_null(field.before)}, {"after", text_or_null(field.after)}});
    return entry;
}

}  // namespace

std::string diff_as_text(const DiffReport& report) {
    std::string text = fmt::format("--- {}\n+++ {}\n", printable(report.before.path), printable(report.after.path));
    if (report.changes.empty()) text += "no change in meaning\n";
    for (auto first = report.changes.begin(); first != report.changes.end();) {
        const auto end =
            std::find_if(first, report.changes.end(), [&](const Change& each) { return !are_alike(*first, each); });
        const auto count = static_cast<std::size_t>(end - first);
        for (const Change& change : std::span{first, std::min(count, most_listed)}) text += describe(change);
        if (count > most_listed)
            text += fmt::format("  and {} more like these; --report json lists all\n", count - most_listed);
        first = end;
    }
    return text + describe_verdicts(report);
}

std::string diff_as_json(const DiffReport& report) {
    const auto side = [](const DiffSide& each) {
        return Json{{"path", each.path}, {"verdict", text_or_null(each.verdict)}};
    };
    Json all{{"before", side(report.before)}, {"after", side(report.after)}, {"same", report.is_same()}};
    Json& changes = all["changes"] = Json::array();
    for (const Change& change : report.changes) changes.push_back(to_json(change));
    return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tilec
