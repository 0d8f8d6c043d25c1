#include "read/json_syntax.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

// Takes no notice of any value, but knows how deep it is.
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
    std::string cause;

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

JsonKind find_json_kind(std::string_view text) {
    KindListener listener;
    nlohmann::json::sax_parse(text, &listener);
    return listener.kind;
}

}  // namespace tilec
