#pragma once

#include "base/files.hpp"
#include "base/finding.hpp"
#include "report/baseline.hpp"
#include "smoke/advice.hpp"

#include <tuple>

namespace tilec {

// The player that a verdict holds for.
struct PlayerSummary {
    Mode mode = Mode::platformer;
    int fps = 60;
    Point body, tile;  // Sizes in pixels.
    JumpSize jump;
    bool is_assumed = false;  // The mode or the player is a default.
};

// All that a command has to say about one file.
struct FileReport {
    std::string file;
    std::string path;   // As the user would name it.
    Findings findings;  // Each with its severity.
    std::vector<Run> runs;
    std::optional<PlayerSummary> player;  // Unless nobody plays the map.
    bool is_map = true;
    bool is_strict = false;    // Warnings fail too.
    bool is_unplayed = false;  // The smoke test is on, but has no start or goal to work with.
    std::string usage_error;   // Such as an output that could not be written.

    std::string output;  // As the user would name it; empty if nothing was written.
    std::size_t output_bytes = 0;
    bool output_changed = false;

    std::vector<std::string> printed;  // By the project's script.
    const Baseline* baseline = nullptr;
    Baseline::Matched matched;
    Findings known;  // Those that the baseline has. They are not among `findings`, and do not count.

    // Keeps the findings in order: those in other files first, then by line.
    void add(Findings more) {
        if (more.empty()) return;
        if (baseline) std::ranges::move(baseline->take_known(more, matched), std::back_inserter(known));
        findings.insert(findings.end(), more.begin(), more.end());
        std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
            return std::tuple{finding.where.file == file, std::string_view{finding.where.file}, finding.where.line};
        });
    }
    // Of all starts; empty if there was no smoke test.
    std::string worst_verdict() const {
        for (const Verdict verdict : {Verdict::unreachable, Verdict::undecided, Verdict::reached})
            if (std::ranges::count(runs, verdict, &Run::verdict) > 0) return std::string{name_of(verdict)};
        return {};
    }
    std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
    }
    bool has_failed() const {
        return !usage_error.empty() || count(Severity::error) > 0 || (is_strict && count(Severity::warning) > 0);
    }
    // A finding's file, as the user would name it.
    std::string path_of(const Finding& finding) const {
        return finding.where.file == file ? path : display_path(to_path(finding.where.file));
    }
};

}  // namespace tilec
