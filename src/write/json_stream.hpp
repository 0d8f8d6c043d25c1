#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tilec {

// Writes JSON front to back, one part a line, so that no tree of a large map is built first.
class JsonStream {
public:
    enum class Layout : std::uint8_t { lines, one_line };

    // Inside an object, each value follows its key.
    JsonStream& key(std::string_view name);
    void open_object(Layout layout = Layout::lines) { open('{', '}', layout); }
    void open_array(Layout layout = Layout::lines) { open('[', ']', layout); }
    void close();

    void string(std::string_view text);
    void integer(std::int64_t number);
    void real(double number);
    void boolean(bool value) { raw(value ? "true" : "false"); }
    // Text that is JSON already.
    void raw(std::string_view json);

    void reserve(std::size_t bytes) { text_.reserve(bytes); }
    std::string finish();

private:
    struct Scope {
        char closer;
        Layout layout;
        bool is_empty = true;
    };

    void open(char opener, char closer, Layout layout);
    void start_value();
    void start_line();

    std::string text_;
    std::vector<Scope> scopes_;
    std::unordered_map<std::string, std::string> quoted_;  // Most strings are keys, and come again and again.
    bool after_key_ = false;
};

}  // namespace tilec
