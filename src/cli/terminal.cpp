#include "cli/terminal.hpp"

#include "base/finding.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fmt/core.h>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tilec {
namespace {

std::FILE* file_of(Stream stream) {
    return stream == Stream::out ? stdout : stderr;
}

}  // namespace

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string_view version() {
    return TILEC_VERSION;
}

void print(Stream stream, std::string_view bytes) {
    if (bytes.empty()) return;
    std::FILE* const file = file_of(stream);
#ifdef _WIN32
    _setmode(fileno(file), _O_BINARY);  // Text mode would alter a level that goes to standard output.
#endif
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
    if (!written && stream == Stream::out) throw UsageError{"cannot write to standard output"};
}

// A command is a line that starts with ::, or ##[ or ##vso[ anywhere. One character of it becomes an escape.
void print_text(Stream stream, std::string text) {
    for (std::size_t at = 0; (at = text.find("::", at)) != std::string::npos; ++at) {
        // The runner first trims white space, and that of Unicode too.
        const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
        const auto line_start = std::find(text.rend() - static_cast<std::ptrdiff_t>(at), text.rend(), '\n').base();
        if (std::none_of(line_start, text.begin() + static_cast<std::ptrdiff_t>(at), is_visible))
            text.replace(at, 1, "\\x3a");
    }
    for (const std::string_view command : {"##[", "##vso["})
        for (std::size_t at = 0; (at = text.find(command, at)) != std::string::npos;) text.replace(at + 1, 1, "\\x23");
    print(stream, text);
}

void print_note(std::string_view message) {
    print_text(Stream::err, "tilec: note: " + printable(message) + '\n');
}

void print_error(std::string_view message) {
    print_text(Stream::err, "tilec: error: " + printable(message) + '\n');
}

bool is_terminal(Stream stream) {
    return isatty(fileno(file_of(stream))) != 0 && environment("TERM") != "dumb";
}

bool wants_colour(Stream stream) {
    return is_terminal(stream) && environment("NO_COLOR").empty();
}

void ProgressLine::advance() {
    ++done_;
    const auto now = std::chrono::steady_clock::now();
    if (!enabled_ || (visible_ && now - shown_at_ < std::chrono::milliseconds{50})) return;
    print(Stream::err, fmt::format("\r{} of {} maps", done_, total_));
    visible_ = true;
    shown_at_ = now;
}

void ProgressLine::clear() {
    if (std::exchange(visible_, false))
        print(Stream::err, '\r' + std::string(fmt::formatted_size("{0} of {0} maps", total_), ' ') + '\r');
}

}  // namespace tilec
