#include "read/json/json_syntax.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

// Ignores all values, and tracks the depth.
struct Listener : nlohmann::json::json_sax_t {
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return enter(); }
    bool key(string_t&) override { return true; }
    bool end_object() override { return leave(); }
    bool start_array(std::size_t) override { return enter(); }
    bool end_array() override { return leave(); }

    bool enter() { return ++depth <= deepest; }
    bool leave() { return --depth >= 0; }

    static constexpr int deepest = 1000;  // Far past anything that is read.
    int depth = 0;
};

class KindListener final : public Listener {
public:
    JsonKind kind = JsonKind::other;

    bool key(string_t& name) override {
        if (depth == 1) key_ = name;
        return true;
    }
    bool string(string_t& text) override {
        if (is_in("format", 1) && text == "tilec-level") return decide(JsonKind::level);
        if (is_in("type", 1) && text == "map") return decide(JsonKind::tiled_map);
        if (is_in("type", 1) && (text == "tileset" || text == "template" || text == "world"))
            return decide(JsonKind::other);
        return true;
    }
    bool start_object(std::size_t) override {
        if (is_in("layers", 1)) return decide(JsonKind::layers);
        if (is_in("tiles", 1) || is_in("tiles", 2)) return decide(JsonKind::other);
        return enter();
    }
    bool start_array(std::size_t) override {
        if (depth == 0) return decide(JsonKind::other);
        if (is_in("layers", 1) || is_in("tilesets", 1)) return decide(JsonKind::tiled_map);
        if (is_in("rows", 1)) return decide(JsonKind::rows);
        if (is_in("tiles", 2)) return decide(JsonKind::editor);
        return enter();
    }
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) override {
        return decide(JsonKind::broken);
    }

private:
    bool is_in(std::string_view key, int level) const { return depth == level && key_ == key; }
    bool decide(JsonKind found) {
        kind = found;
        return false;
    }

    std::string key_;
};

// Keeps nothing but the first error.
struct ErrorListener final : Listener {
    std::optional<std::size_t> offset;

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception&) override {
        offset = position;
        return false;
    }
};

// The text around a position, within its line.
std::string_view excerpt(std::string_view text, std::size_t position) {
    constexpr std::size_t reach = 16;
    const std::size_t line_start = position == 0 ? 0 : text.rfind('\n', position - 1) + 1;
    std::size_t first = std::max(line_start, position - std::min(position, reach));
    std::size_t last = std::min({text.find('\n', position), position + reach, text.size()});
    while (first < last && continues_character(text[first])) ++first;
    while (last < text.size() && continues_character(text[last])) ++last;
    return trim(text.substr(first, last - first));
}

}  // namespace

std::optional<Failure> find_json_syntax_error(const Source& source) {
    const std::string_view text = trim(source.text());
    ErrorListener listener;
    nlohmann::json::sax_parse(text, &listener);
    if (!listener.offset) return std::nullopt;
    const bool at_end = *listener.offset > text.size();
    const std::size_t fault = std::min(*listener.offset - 1, text.size());
    return Failure{Code::syntax_error,
                   at_end ? "the JSON ends too soon; the file may be cut off"
                          : "the JSON is malformed near " + quote(excerpt(text, fault)),
                   "Fix the JSON at this line, or restore the file from version control.",
                   {source.file, source.line_at(text.data() + fault)}};
}

JsonKind find_json_kind(std::string_view text) {
    KindListener listener;
    nlohmann::json::sax_parse(text, &listener);
    return listener.kind;
}

}  // namespace tilec
