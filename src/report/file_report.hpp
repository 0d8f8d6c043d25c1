#pragma once

#include "smoke/advice.hpp"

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
    bool is_strict = false;     // Warnings fail too.
    bool is_unwritten = false;  // Its output could not be written.

    std::string output;  // As the user would name it; empty if nothing was written.
    std::size_t output_bytes = 0;
    bool output_changed = false;

    std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
    }
    bool has_failed() const {
        return is_unwritten || count(Severity::error) > 0 || (is_strict && count(Severity::warning) > 0);
    }
    // A finding's file, as the user would name it.
    std::string path_of(const Finding& finding) const {
        return finding.where.file == file ? path : display_path(to_path(finding.where.file));
    }
};

}  // namespace tilec
