#include "level_format/encoding.hpp"
#include "read/json/json_file.hpp"

#include <unordered_set>

namespace tilec {
namespace {

class LevelParser {
public:
    LevelParser(JsonFile& file, Document& document) : file_{file}, document_{document} {}

    // Within properties, no key has a meaning.
    Value parse(Json json, int depth, bool is_users) {
        limits::require(depth, tlvl::format::max_depth, "the depth of nesting");
        switch (json.type().value()) {
        case JsonType::object: return record(json, depth, is_users);
        case JsonType::array: return list(json, depth, is_users);
        case JsonType::string: return Value::of_text(shared(json.get_string().value()));
        case JsonType::boolean: return Value::of_boolean(json.get_bool().value());
        default: break;
        }
        if (json.is_integer().value()) return Value::of_integer(json.get_int64().value());
        return Value::of_real(json.get_double().value());
    }

private:
    // The parser's strings are freed with the parser, so the document keeps one copy of each.
    std::string_view shared(std::string_view text) {
        const auto known = texts_.find(text);
        return known != texts_.end() ? *known : *texts_.insert(document_.keep(std::string{text}).text()).first;
    }

    Value record(Json json, int depth, bool is_users) {
        const int line = file_.line();
        Record record{document_};
        file_.members(json, [&](std::string_view key, Json member) {
            record.add(shared(key), !is_users && key == rows_key
                                        ? grid(member)
                                        : parse(member, depth + 1, is_users || holds_user_keys(key)));
        });
        const Value value = record.finish();
        if (!is_users) document_.set_line(value, line);
        return value;
    }

    Value list(Json json, int depth, bool is_users) {
        const std::size_t first = open_items_.size();
        file_.items(json, [&](Json item) { open_items_.push_back(parse(item, depth + 1, is_users)); });
        const Value value = document_.list(std::span{open_items_}.subspan(first));
        open_items_.resize(first);
        return value;
    }

    Value grid(Json json) {
        Chunk<std::uint32_t> cells;
        file_.items(json, [&](Json row) {
            for (Json cell : row.get_array()) {
                const std::uint64_t gid = cell.get_uint64().value();
                if (gid > std::numeric_limits<std::uint32_t>::max()) throw bad_rows("a cell is beyond 32 bits");
                cells.cells.push_back(static_cast<std::uint32_t>(gid));
            }
            if (++cells.area.height == 1) cells.area.width = static_cast<int>(cells.cells.size());
            if (std::ssize(cells.cells) != cells.area.count()) throw bad_rows("this row is not as long as the first");
        });
        const CellRect extent = cells.area;
        if (extent.empty()) throw bad_rows("'rows' has no cells");
        limits::require(std::max(extent.width, extent.height), tlvl::format::max_side, "the side of a layer");
        return document_.grid(extent.width, extent.height,
                              [cells = std::move(cells)](const CellRect& part, std::uint32_t* out) {
                                  for (int y = part.y; y < part.bottom(); ++y)
                                      out = std::copy_n(&cells.cells[cells.index({part.x, y})], part.width, out);
                              });
    }

    static Failure bad_rows(std::string message) {
        return {Code::map_invalid, std::move(message), "Correct the row, or convert the level's map again."};
    }

    JsonFile& file_;
    Document& document_;
    std::unordered_set<std::string_view> texts_;
    std::vector<Value> open_items_;  // Of the lists that are being read, innermost last.
};

}  // namespace

void parse_json_level(const Source& source, Document& document) {
    source.require_text();
    JsonFile file{source};
    document.root = file.read([&](Json root) { return LevelParser{file, document}.parse(root, 0, false); });
}

}  // namespace tilec
