#include "rules/findings_log.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <tuple>
#include <utility>

namespace tilec {
namespace {

constexpr std::size_t most_unfolded = 4, most_listed = 8;

std::optional<Severity> grade_in(const Properties& properties, const std::string& name) {
    const Property* property = find_property(properties, name);
    return property ? grade_of(*property) : std::nullopt;
}

Finding fold_into_first(std::span<const Finding* const> alike) {
    Finding folded = *alike.front();
    std::vector<std::string> places;
    for (const Finding* each : alike.first(std::min(alike.size(), most_listed)).subspan(1)) {
        const Finding& other = *each;
        std::string place = other.cell ? fmt::format("cell {},{}", (*other.cell)[0], (*other.cell)[1])
                                       : fmt::format("line {}", other.where.line);
        if (other.where.file != folded.where.file)
            place = fmt::format("{}:{}", display_path(to_path(other.where.file)), other.where.line);
        if (std::ranges::count(places, place) == 0) places.push_back(std::move(place));
    }
    folded.message += fmt::format(" (and {} more like it: {}{})", alike.size() - 1, join(places, "; "),
                                  alike.size() > most_listed ? "; ..." : "");
    return folded;
}

}  // namespace

FindingsLog::FindingsLog(const Grades& grades, const Map* map) : grades_{grades}, map_{map} {
    if (!map) return;
    for_each_layer(map->layers, [&](const Layer& group) {
        for (const Layer& layer : group.layers) groups_[&layer] = &group;
    });
}

// The nearest grade wins: the object's, its layer's, its groups', the map's, the settings'.
Severity FindingsLog::grade(const Finding& finding, const Culprit& culprit) const {
    const Rule& rule = rule_of(finding.code);
    if (rule.is_fatal) return Severity::error;
    const std::string name = "tilec." + std::string{code_of(finding)};
    std::optional<Severity> severity = culprit.properties ? grade_in(*culprit.properties, name) : std::nullopt;
    for (const Layer* layer = culprit.layer; layer && !severity;
         layer = groups_.contains(layer) ? groups_.at(layer) : nullptr)
        severity = grade_in(layer->properties, name);
    if (!severity && map_) severity = grade_in(map_->properties, name);
    if (!severity && grades_.contains(finding.code)) severity = grades_.at(finding.code);
    return severity.value_or(finding.severity.value_or(rule.severity));
}

Severity FindingsLog::add(Finding finding, const Culprit& culprit) {
    const Severity severity = grade(finding, culprit);
    if (severity == Severity::off) return severity;
    finding.severity = severity;
    finding.where.line = std::max(finding.where.line, 1);
    if (const Object* object = culprit.object)
        finding.about = {.object = object->id, .position = {object->position.x, object->position.y}};
    else if (culprit.layer) finding.about.layer = culprit.layer->name;
    findings_.push_back(std::move(finding));
    return severity;
}

Findings FindingsLog::finish() {
    std::ranges::stable_sort(findings_, {}, [&](const Finding& finding) {
        return std::tuple{map_ && finding.where.file == map_->file, std::string_view{finding.where.file},
                          finding.where.line, finding.code, finding.severity};
    });
    return std::exchange(findings_, {});
}

Findings fold(const Findings& findings) {
    std::map<std::pair<std::string_view, std::optional<Severity>>, std::vector<const Finding*>> kinds;
    for (const Finding& finding : findings) kinds[{code_of(finding), finding.severity}].push_back(&finding);
    Findings folded;
    for (const Finding& finding : findings) {
        const std::vector<const Finding*>& alike = kinds.at({code_of(finding), finding.severity});
        if (alike.size() <= most_unfolded) folded.push_back(finding);
        else if (&finding == alike.front()) folded.push_back(fold_into_first(alike));
    }
    return folded;
}

std::optional<Severity> grade_of(const Property& property) {
    const std::string value = to_lower(trim(property.text()));
    return value == "false" ? Severity::off : from_name<Severity>(value);
}

std::string place_text(Cell cell) {
    return fmt::format("column {}, row {}", cell.x, cell.y);
}

std::array<int, 2> cell_of(Cell cell) {
    return {cell.x, cell.y};
}

std::string describe(const Object& object) {
    const std::string& label = object.name.empty() ? object.class_name : object.name;
    return fmt::format("object {}{}", object.id, label.empty() ? "" : ' ' + quote(label));
}

}  // namespace tilec
