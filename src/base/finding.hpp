#pragma once

#include "base/code.hpp"

#include <array>
#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace tilec {

enum class Severity : std::uint8_t { off, note, warning, error };

struct Location {
    Location() = default;
    Location(std::string in_file, int at_line) : file{std::move(in_file)}, line{at_line} {}

    std::string file;  // Absolute, with forward slashes; reports shorten it.
    int line = 0;      // From 1.
};

// The part of a map that a finding is about. Unlike a line, this stays the same when the map is edited elsewhere.
struct About {
    std::string layer;
    std::optional<int> object;         // Its id.
    std::array<double, 2> position{};  // Of that object.
};

struct Finding {
    Code code;
    Location where;
    std::string message;
    std::string remedy;
    std::optional<std::array<int, 2>> cell;  // Column and row.
    std::optional<Severity> severity;        // Unset until graded, unless the object or layer at fault sets it.
    std::string script_code;                 // The project's own name for a Code::script_rule.
    About about;                             // Filled in when it is graded.
};

using Findings = std::vector<Finding>;

// A finding after which work on one map cannot go on. Code that does not know the place leaves it empty, and the
// reader of the file fills it in.
class Failure : public std::exception {
public:
    Failure(Code code, std::string message, std::string remedy, Location where = {})
        : finding{code, std::move(where), std::move(message), std::move(remedy)} {}

    const char* what() const noexcept override { return finding.message.c_str(); }

    void locate(const Location& fallback) {
        if (finding.where.file.empty()) finding.where.file = fallback.file;
        if (finding.where.line == 0) finding.where.line = fallback.line;
    }

    Finding finding;
};

// Wrong usage, bad settings or output that cannot be written: exit status 2.
class UsageError : public std::exception {
public:
    explicit UsageError(std::string message) : message_{std::move(message)} {}
    const char* what() const noexcept override { return message_.c_str(); }

private:
    std::string message_;
};

}  // namespace tilec
