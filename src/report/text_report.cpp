#include "report/text_report.hpp"

#include "base/text.hpp"
#include "rules/findings_log.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

constexpr std::string_view red = "1;31", yellow = "1;33", cyan = "1;36", green = "32", bold = "1", faint = "2";

std::string seconds(const Replay& replay, const PlayerSummary& player) {
    return fmt::format("{:.1f} s", static_cast<double>(frames_of(replay)) / player.fps);
}

// What follows "ok" or "failed". It gives the reason for that word, so the two never disagree.
std::string reason_text(const FileReport& report) {
    const std::size_t starts = report.runs.size();
    const auto reached = static_cast<std::size_t>(std::ranges::count(report.runs, Verdict::reached, &Run::verdict));
    if (reached < starts)
        return "goal " + report.worst_verdict() +
               (starts == 1 ? "" : fmt::format(" from {} of {} starts", starts - reached, starts));
    if (!report.has_failed()) {
        if (starts == 0) return report.is_unplayed ? "not played" : "";
        return starts == 1 ? "goal reached in " + seconds(report.runs[0].replay, *report.player)
                           : fmt::format("goal reached from {0} of {0} starts", starts);
    }
    if (starts == 0) return "";
    if (!report.usage_error.empty()) return "not written";
    const Findings shown = fold(report.findings);
    const auto count = [&](Severity severity) {
        return count_of(static_cast<std::size_t>(std::ranges::count(shown, severity, &Finding::severity)),
                        name_of(severity));
    };
    return report.count(Severity::error) > 0 ? count(Severity::error) : count(Severity::warning) + " in strict mode";
}

// "R 12, RJ 1, - 3", wrapped.
std::string replay_lines(const Replay& replay) {
    constexpr std::size_t width = 100;
    std::string text = "    keys:";
    std::size_t line_start = 0;
    for (const Press& press : replay) {
        if (text.size() - line_start > width) {
            line_start = text.size();
            text += "\n         ";
        }
        text += fmt::format(" {} {}{}", press.buttons == button::none ? "-" : buttons_text(press.buttons), press.frames,
                            &press == &replay.back() ? "" : ",");
    }
    return text + '\n';
}

std::string frames_text(int frames) {
    return fmt::format("{}{}", frames, frames == TightestJump::most_frames ? " or more" : "");
}

std::string tightest_line(const TightestJump& jump, Point tile) {
    const Cell feet{static_cast<int>(std::floor(jump.body.centre().x / tile.x)),
                    static_cast<int>(std::ceil(jump.body.bottom() / tile.y)) - 1};
    return fmt::format("    tightest jump: at {}; it may be {} frames early or {} late\n", place_text(feet),
                       frames_text(jump.early), frames_text(jump.late));
}

std::string run_details(const FileReport& report, bool is_verbose) {
    const PlayerSummary& player = *report.player;
    std::string text = fmt::format("  player: {}\n", describe(player));
    for (const Run& run : report.runs) {
        text += fmt::format("  from {}: {}", place_text(run.start), name_of(run.verdict));
        const bool is_reached = run.verdict == Verdict::reached;
        text +=
            is_reached ? fmt::format(" in {} frames ({})\n", frames_of(run.replay), seconds(run.replay, player)) : "\n";
        if (is_verbose && !run.stage.empty())
            text += fmt::format("    {}: {}, after {} units of work\n",
                                run.verdict == Verdict::undecided ? "last stage" : "decided by", run.stage, run.work);
        if (run.margin)
            text += fmt::format(
                "    margin: the jump could be {0}{1}% weaker, the run {0}{2}% slower, or both {0}{3}%\n",
                run.margin->may_be_larger ? "at least " : "", run.margin->jump, run.margin->run, run.margin->both);
        if (run.tightest) text += tightest_line(*run.tightest, player.tile);
        if (is_reached) text += replay_lines(run.replay);
    }
    return text;
}

}  // namespace

std::string describe(const PlayerSummary& player) {
    const std::string size = fmt::format("{} by {} px", brief(player.body.x), brief(player.body.y));
    if (player.mode == Mode::top_down) return "top-down, " + size;
    return fmt::format("a platformer, jumping {:.1f} tiles high and {:.1f} long, {}",
                       player.jump.height / player.tile.y, player.jump.length / player.tile.x, size);
}

std::string TextReport::paint(std::string_view text, std::string_view colour) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string{text};
}

std::string TextReport::finding_text(const FileReport& report, const Finding& finding) const {
    const Severity severity = finding.severity.value_or(Severity::error);
    std::string text = fmt::format(
        "{} {} {} {}\n", paint(fmt::format("{}:{}:", printable(report.path_of(finding)), finding.where.line), bold),
        paint(std::string{name_of(severity)} + ':', severity == Severity::error     ? red
                                                    : severity == Severity::warning ? yellow
                                                                                    : cyan),
        printable(finding.message), paint(fmt::format("[{}]", code_of(finding)), faint));
    for (const std::string_view line : split(finding.remedy, '\n')) text += "  " + printable(line) + '\n';
    return text;
}

std::string TextReport::outcome_line(const FileReport& report, bool failed) const {
    const std::string verdict = report.worst_verdict(), reason = reason_text(report);
    std::string line = printable(report.path) + ": ";
    const auto known_error = std::ranges::find(report.known, Severity::error, &Finding::severity);
    // The rule for the verdict has been regraded, or the baseline has it.
    if (!failed && !verdict.empty() && verdict != name_of(Verdict::reached))
        line += fmt::format("{} by {}, despite {}", paint("allowed", yellow),
                            known_error == report.known.end() ? "its rules" : "the baseline", reason);
    else if (!failed && known_error != report.known.end() && (report.is_unplayed || is_fatal(*known_error)))
        line += fmt::format("{} by the baseline, despite {}; not {}", paint("allowed", yellow), code_of(*known_error),
                            is_fatal(*known_error) ? "checked" : "played");
    else line += (failed ? paint("failed", red) : paint("ok", green)) + (reason.empty() ? "" : ", " + reason);
    if (!report.output.empty())
        line += fmt::format(" -> {} ({}{})", printable(report.output), count_of(report.output_bytes, "byte"),
                            report.output_changed ? "" : ", unchanged");
    return line + '\n';
}

std::string TextReport::add(const FileReport& report) {
    std::string text;
    for (const Finding& finding : fold(report.findings)) {
        const std::string shown = finding_text(report, finding);
        if (finding.where.file != report.file && !shown_.insert(shown).second) continue;
        text += shown;
        errors_ += finding.severity == Severity::error ? 1 : 0;
        warnings_ += finding.severity == Severity::warning ? 1 : 0;
    }
    for (const Finding& finding : report.known)
        if (finding.where.file == report.file || seen_known_.insert(finding_text(report, finding)).second) ++known_;
    if (!report.is_map) return text;
    const bool failed = report.has_failed();
    ++maps_;
    failed_ += failed ? 1 : 0;
    if (!report.output.empty()) ++(report.output_changed ? written_ : unchanged_);
    // The player's size also decides whether it fits at the start.
    const bool mattered = !report.runs.empty() || report.count(Severity::error) > 0;
    if (!assumed_ && mattered && report.player && report.player->is_assumed) assumed_ = report.player;
    if (!style_.quiet) text += outcome_line(report, failed);
    if (style_.detail && !style_.quiet && !report.runs.empty()) text += run_details(report, style_.verbose);
    if (style_.detail && !style_.quiet && report.worst_verdict() == name_of(Verdict::reached)) note_route(report);
    return text;
}

// Of several starts, the quickest route and the tightest jump of any count.
void TextReport::note_route(const FileReport& report) {
    Route route{.seconds = HUGE_VAL, .path = printable(report.path)};
    for (const Run& run : report.runs) {
        route.seconds = std::min(route.seconds, static_cast<double>(frames_of(run.replay)) / report.player->fps);
        if (run.tightest && (!route.tightest || run.tightest->window() < route.tightest->window()))
            route.tightest = run.tightest;
    }
    routes_.insert(std::ranges::upper_bound(routes_, route.seconds, {}, &Route::seconds), route);
}

std::string TextReport::routes_table() const {
    if (maps_ < 2 || routes_.empty()) return {};
    std::string text = fmt::format("\n{:>9}  {:<18}  map\n", "route", "tightest jump");
    for (const auto& [time, jump, path] : routes_) {
        const std::string window =
            !jump ? "no jump"
                  : count_of(static_cast<std::size_t>(jump->window()), "frame") +
                        (std::max(jump->early, jump->late) == TightestJump::most_frames ? " or more" : "");
        text += fmt::format("{:>7.1f} s  {:<18}  {}{}\n", time, window, path, time < 1 ? " (won almost at once)" : "");
    }
    return text + '\n';
}

std::string TextReport::summary() const {
    std::string text = routes_table();
    if (style_.quiet && errors_ + warnings_ == 0) return text;
    if (assumed_)
        text += fmt::format("{} assumed {}; `tilec init` sets the mode and the player\n", paint("note:", cyan),
                            describe(*assumed_));
    text += fmt::format("{}: {} passed, {} failed; {}, {}", count_of(maps_, "map"), maps_ - failed_, failed_,
                        count_of(errors_, "error"), count_of(warnings_, "warning"));
    if (known_ > 0) text += fmt::format("; {} more in the baseline", known_);
    if (written_ + unchanged_ > 0) text += fmt::format("; {} written, {} unchanged", written_, unchanged_);
    return text + '\n';
}

}  // namespace tilec
