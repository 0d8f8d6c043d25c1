#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilec {

// Writes JSON front to back, so that no tree of a large map is built first. Small documents use nlohmann/json.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { lines, one_line };

    struct Style {
        std::size_t indent = 1;
        bool minify = false;
    };

    JsonWriter() = default;
    explicit JsonWriter(const Style& style) : style_{style} {}

    // Inside an object, each value follows its key.
    JsonWriter& key(std::string_view name);
    void open_object(Layout layout = Layout::lines) { open('{', '}', layout); }
    void open_array(Layout layout = Layout::lines) { open('[', ']', layout); }
    void close();

    void string(std::string_view text);
    void integer(std::int64_t number);
    void real(double number);
    // Always with a fraction or an exponent, so that it is not read back as an integer.
    void real_with_fraction(double number);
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

    Style style_;
    std::string text_;
    std::vector<Scope> scopes_;
    bool after_key_ = false;
};

}  // namespace tilec
