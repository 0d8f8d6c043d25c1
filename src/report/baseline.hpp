#pragma once

#include "base/files.hpp"
#include "base/finding.hpp"

#include <map>
#include <set>
#include <span>

namespace tilec {

struct FileReport;

// Findings that are known, in a form that finds them again after their map has been edited elsewhere.
class Baseline {
public:
    struct Entry {
        std::string code;
        std::string wording;  // The message, without what may change while the fault stays.
        About about;
        std::optional<std::array<int, 2>> cell;
    };

    // The entries that findings of one map have matched. Each stands for one finding, so a further one is new.
    using Matched = std::set<const Entry*>;

    Baseline() = default;
    explicit Baseline(std::span<const FileReport> reports);
    // Throws a UsageError if the text is not what `to_json` writes. Paths in it start from the folder of `file`.
    static Baseline from_json(std::string_view text, const Path& file);
    std::string to_json(const Path& file) const;

    // Moves the findings that it knows out of `findings`, and returns them.
    Findings take_known(Findings& findings, Matched& matched) const;

    const std::map<std::string, std::vector<Entry>>& by_file() const { return by_file_; }
    void set(const std::string& file, std::vector<Entry> entries) { by_file_[file] = std::move(entries); }

private:
    std::map<std::string, std::vector<Entry>> by_file_;
};

}  // namespace tilec
