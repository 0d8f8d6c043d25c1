#include "report/baseline.hpp"

#include "base/text.hpp"
#include "report/distinct_findings.hpp"
#include "rules/catalog.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <tuple>

namespace tilec {
namespace {

constexpr int baseline_version = 1;

// These are about a start, but their words and cells say how far the player gets, which any edit can change.
bool is_about_a_route(Code code) {
    constexpr std::array codes{Code::goal_unreachable,  Code::goal_undecided, Code::soft_lock,        Code::edge_open,
                               Code::margin_thin,       Code::route_fragile,  Code::route_leaves_map, Code::route_tight,
                               Code::search_incomplete, Code::replay_failed};
    return std::ranges::count(codes, code) > 0;
}

// Numbers become #, since most are lines, places and counts. Names in quotes stay, but lose any folder, which depends
// on where tilec is run.
std::string wording_of(std::string_view message) {
    constexpr std::string_view digits = "0123456789";
    std::string wording;
    for (std::size_t at = 0; at < message.size();) {
        const bool opens_quote = message[at] == '\'' && (at == 0 || message[at - 1] == ' ');
        if (const std::size_t end = opens_quote ? message.find('\'', at + 1) : std::string_view::npos;
            end != std::string_view::npos) {
            const std::string_view name = message.substr(at + 1, end - at - 1);
            wording += fmt::format("'{}'", name.substr(name.rfind('/') + 1));
            at = end + 1;
        } else if (digits.find(message[at]) != std::string_view::npos) {
            if (wording.ends_with(" -") || wording.ends_with("#.")) wording.pop_back();
            if (!wording.ends_with('#')) wording += '#';
            ++at;
        } else {
            wording += message[at++];
        }
    }
    return wording;
}

// The text is made printable because JSON cannot hold broken UTF-8.
Baseline::Entry entry_for(const Finding& finding) {
    Baseline::Entry entry{.code = std::string{code_of(finding)}, .about = finding.about};
    entry.about.layer = printable(entry.about.layer);
    if (is_about_a_route(finding.code)) return entry;
    // That finding stands for all such cells of its layer, so its count matters.
    const bool counts_cells = finding.code == Code::gid_unknown && !finding.about.object;
    entry.wording = printable(counts_cells ? finding.message : wording_of(finding.message));
    if (!finding.about.object) entry.cell = finding.cell;
    return entry;
}

// An object is the same one if it has moved but kept its id, or kept its place but not its id: maps that are older than
// ids get them in the order of the file.
enum class SameBy : std::uint8_t { both, position, id };

auto identity_of(const Baseline::Entry& entry, SameBy by) {
    const About& about = entry.about;
    return std::tuple{entry.code,
                      entry.wording,
                      about.layer,
                      entry.cell,
                      about.object && by == SameBy::position ? std::optional{0} : about.object,
                      by == SameBy::id ? std::array<double, 2>{} : about.position};
}

}  // namespace

Baseline::Baseline(std::span<const FileReport> reports) {
    for (const NamedFinding& each : distinct_findings(reports))
        by_file_[each.finding.where.file].push_back(entry_for(each.finding));
}

Findings Baseline::take_known(Findings& findings, Matched& matched) const {
    std::map<std::string_view, std::map<std::size_t, Entry>> open;  // By file, and by index in `findings`.
    for (std::size_t i = 0; i < findings.size(); ++i)
        if (by_file_.contains(findings[i].where.file)) open[findings[i].where.file][i] = entry_for(findings[i]);

    std::vector<bool> is_known(findings.size());
    for (auto& [file, wanted] : open) {
        for (const SameBy by : {SameBy::both, SameBy::position, SameBy::id}) {
            std::multimap<decltype(identity_of({}, by)), const Entry*> unmatched;
            for (const Entry& entry : by_file_.at(std::string{file}))
                if (!matched.contains(&entry)) unmatched.emplace(identity_of(entry, by), &entry);
            for (const auto& [index, entry] : wanted) {
                const auto found = is_known[index] ? unmatched.end() : unmatched.find(identity_of(entry, by));
                if (found == unmatched.end()) continue;
                matched.insert(found->second);
                unmatched.erase(found);
                is_known[index] = true;
            }
        }
    }
    Findings known, fresh;
    for (std::size_t i = 0; i < findings.size(); ++i) (is_known[i] ? known : fresh).push_back(std::move(findings[i]));
    findings = std::move(fresh);
    return known;
}

// One entry on each line, sorted, so that the file merges well and changes only when the findings do.
std::string Baseline::to_json(const Path& file) const {
    std::vector<std::string> lines;
    for (const auto& [name, entries] : by_file_) {
        for (const auto& [code, wording, about, cell] : entries) {
            nlohmann::ordered_json json{{"file", relative_text(to_path(name), file.parent_path())}, {"code", code}};
            if (about.object) json.update({{"object", *about.object}, {"position", about.position}});
            if (!about.layer.empty()) json["layer"] = about.layer;
            if (cell) json["cell"] = *cell;
            if (!wording.empty()) json["wording"] = wording;
            lines.push_back("\n " + json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
        }
    }
    std::ranges::sort(lines);
    return fmt::format("{{\"tilec_baseline\": {}, \"findings\": [{}\n]}}\n", baseline_version, join(lines, ","));
}

Baseline Baseline::from_json(std::string_view text, const Path& file) {
    const auto not_a_baseline = [&](std::ptrdiff_t line, std::string_view cause) {
        return UsageError{
            fmt::format("{}:{}: this is not a baseline of tilec's: {}. Fix it, or delete it and run `tilec "
                        "check --write-baseline` again",
                        display_path(file), line, cause)};
    };
    Baseline baseline;
    try {
        const auto json = nlohmann::json::parse(text);
        if (json.at("tilec_baseline") != baseline_version) throw not_a_baseline(1, "it is of a later version");
        for (const nlohmann::json& each : json.at("findings")) {
            Entry entry{each.at("code").get<std::string>(), each.value("wording", ""), {each.value("layer", "")}};
            if (each.contains("object")) entry.about.object = each.at("object").get<int>();
            if (each.contains("position")) each.at("position").get_to(entry.about.position);
            if (each.contains("cell")) entry.cell = each.at("cell").get<std::array<int, 2>>();
            const Path named = normal_path(file.parent_path() / to_path(each.at("file").get<std::string>()));
            baseline.by_file_[to_text(named)].push_back(std::move(entry));
        }
    } catch (const nlohmann::json::parse_error& error) {
        throw not_a_baseline(1 + std::ranges::count(text.substr(0, error.byte), '\n'), "it is not valid JSON");
    } catch (const nlohmann::json::exception&) {
        throw not_a_baseline(1, "a field is missing or has the wrong type");
    }
    return baseline;
}

}  // namespace tilec
