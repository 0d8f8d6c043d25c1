#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace tilec {

enum class Stream : std::uint8_t { out, err };

std::string_view version();

// Writes the bytes as they are. Throws a UsageError if standard output cannot take them.
void print(Stream stream, std::string_view bytes);
// For people. No part of it can be taken for a command by the log reader of GitHub Actions or Azure Pipelines.
void print_text(Stream stream, std::string text);
// "tilec: error: ..." and "tilec: note: ..." on standard error, with control characters made harmless.
void print_error(std::string_view message);
void print_note(std::string_view message);

// Empty if the variable is not set.
std::string_view environment(const char* name);

bool is_terminal(Stream stream);
// On a terminal, unless NO_COLOR is set.
bool wants_colour(Stream stream);

// One line on standard error that is rewritten in place; nothing unless that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::size_t total) : total_{total}, enabled_{total > 1 && is_terminal(Stream::err)} {}

    void advance();
    void clear();

private:
    std::size_t total_, done_ = 0;
    bool enabled_, visible_ = false;
    std::chrono::steady_clock::time_point shown_at_;
};

}  // namespace tilec
