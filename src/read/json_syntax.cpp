#include "read/json_syntax.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

// Keeps nothing but the first error.
struct ErrorListener final : nlohmann::json::json_sax_t {
    std::optional<std::size_t> offset;
    std::string cause;

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return true; }
    bool key(string_t&) override { return true; }
    bool end_object() override { return true; }
    bool start_array(std::size_t) override { return true; }
    bool end_array() override { return true; }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) override {
        // "[json.exception...] ... while parsing value - unexpected ','; last read: ..." has one part for users.
        std::string_view text = error.what();
        if (const std::size_t dash = text.find(" - "); dash != std::string_view::npos) text.remove_prefix(dash + 3);
        else text = "a number is out of range";
        cause = text.substr(0, text.find("; last read"));
        offset = position;
        return false;
    }
};

}  // namespace

std::optional<Failure> find_json_syntax_error(const Source& source) {
    const std::string_view text = trim(source.text());
    ErrorListener listener;
    nlohmann::json::sax_parse(text, &listener);
    if (!listener.offset) return std::nullopt;
    const bool at_end = *listener.offset > text.size();
    return Failure{Code::syntax_error,
                   at_end ? "the JSON ends too soon; the file may be cut off"
                          : "the JSON is malformed: " + listener.cause,
                   "Mend the JSON there, or restore the file from version control.",
                   {source.file, source.line_at(text.data() + std::min(*listener.offset - 1, text.size()))}};
}

}  // namespace tilec
