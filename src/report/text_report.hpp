#pragma once

#include "report/file_report.hpp"

#include <set>

namespace tilec {

struct TextStyle {
    bool colour = false;
    bool quiet = false;    // Findings only.
    bool detail = false;   // All that the smoke test knows.
    bool verbose = false;  // And how the search got there.
};

// The report for people, a file at a time. A finding that maps share, such as one in a tileset, is shown once.
class TextReport {
public:
    explicit TextReport(const TextStyle& style) : style_{style} {}

    std::string add(const FileReport& report);
    std::string summary() const;

private:
    // A level that is reached, for the table after several maps.
    struct Route {
        double seconds = 0;
        std::optional<TightestJump> tightest;
        std::string path;
    };

    void note_route(const FileReport& report);
    std::string routes_table() const;
    std::string paint(std::string_view text, std::string_view colour) const;
    std::string finding_text(const FileReport& report, const Finding& finding) const;
    std::string outcome_line(const FileReport& report, bool failed) const;

    TextStyle style_;
    std::set<std::string> shown_, seen_known_;
    std::vector<Route> routes_;  // Shortest first.
    std::optional<PlayerSummary> assumed_;
    std::size_t maps_ = 0, failed_ = 0, errors_ = 0, warnings_ = 0, known_ = 0, written_ = 0, unchanged_ = 0;
};

// "a platformer, 24 by 30 px, jumping 4.2 tiles high and 7.2 long"
std::string describe(const PlayerSummary& player);

}  // namespace tilec
