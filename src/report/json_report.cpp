#include "report/machine_reports.hpp"
#include "rules/findings_log.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace tilec {
namespace {

using Json = nlohmann::ordered_json;

// A file's name need not be UTF-8, and JSON must be.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double rounded(double value) {
    return std::round(value * 100) / 100;
}

Json to_json(const Rect& rect) {
    return {rounded(rect.x), rounded(rect.y), rounded(rect.width), rounded(rect.height)};
}

Json to_json(const Replay& replay) {
    Json presses = Json::array();
    for (const Press& press : replay)
        presses.push_back({{"keys", buttons_text(press.buttons)}, {"frames", press.frames}});
    return presses;
}

Json to_json(const Run& run) {
    Json json{{"start", cell_of(run.start)}, {"verdict", name_of(run.verdict)}};
    if (!run.stage.empty()) json["stage"] = run.stage;
    if (run.verdict == Verdict::reached) json["replay"] = to_json(run.replay);
    if (run.is_fragile) json["fragile"] = true;
    if (run.leaves_map) json["leaves_map"] = true;
    if (const auto& jump = run.tightest)
        json["tightest_jump"] = {{"bounds", to_json(jump->body)}, {"early", jump->early}, {"late", jump->late}};
    if (run.barrier) json["barrier"] = to_json(*run.barrier);
    if (run.nearest)
        json["nearest"] = {
            {"bounds", to_json(*run.nearest)}, {"distance", rounded(run.distance)}, {"proved", run.is_nearest_proved}};
    if (run.soft_lock)
        json["soft_lock"] = {{"bounds", to_json(run.soft_lock->body)}, {"replay", to_json(run.soft_lock->replay)}};
    if (run.margin)
        json["margin"] = {{"jump", run.margin->jump},
                          {"run", run.margin->run},
                          {"both", run.margin->both},
                          {"may_be_larger", run.margin->may_be_larger}};
    if (!run.repairs.empty()) json["repairs"] = run.repairs;
    return json;
}

Json to_json(const PlayerSummary& player) {
    Json json{{"mode", name_of(player.mode)},
              {"fps", player.fps},
              {"width", rounded(player.body.x)},
              {"height", rounded(player.body.y)},
              {"assumed", player.is_assumed}};
    if (player.mode == Mode::platformer)
        json["jump_tiles"] = {{"height", rounded(player.jump.height / player.tile.y)},
                              {"length", rounded(player.jump.length / player.tile.x)}};
    return json;
}

Json to_json(const FileReport& report, const Findings& findings) {
    Json all = Json::array();
    for (const Finding& finding : findings) {
        Json entry{{"code", code_of(finding)},        {"severity", name_of(finding.severity.value_or(Severity::error))},
                   {"message", finding.message},      {"remedy", finding.remedy},
                   {"file", report.path_of(finding)}, {"line", finding.where.line}};
        if (finding.cell) entry["cell"] = *finding.cell;
        all.push_back(std::move(entry));
    }
    return all;
}

Json to_json(const FileReport& report) {
    Json json{{"path", report.path}, {"findings", to_json(report, report.findings)}, {"smoke", Json::array()}};
    if (!report.known.empty()) json["known"] = to_json(report, report.known);
    for (const Run& run : report.runs) json["smoke"].push_back(to_json(run));
    if (report.player) json["player"] = to_json(*report.player);
    if (!report.output.empty())
        json["output"] = {{"path", report.output}, {"bytes", report.output_bytes}, {"changed", report.output_changed}};
    return json;
}

}  // namespace

std::string json_entry(const FileReport& report) {
    return dump(to_json(report));
}

std::string json_files(std::span<const std::string> entries) {
    std::string text = "{\"files\": [";
    for (const std::string& entry : entries) text += (&entry == entries.data() ? "\n " : ",\n ") + entry;
    return text + "\n]}\n";
}

std::string json_report(std::span<const FileReport> reports) {
    std::vector<std::string> entries(reports.size());
    std::ranges::transform(reports, entries.begin(), json_entry);
    return json_files(entries);
}

std::string replay_json(const Replay& replay) {
    return dump(to_json(replay)) + '\n';
}

}  // namespace tilec
