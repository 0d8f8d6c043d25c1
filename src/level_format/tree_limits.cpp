#include "base/limits.hpp"
#include "base/text.hpp"
#include "level_format/encoding.hpp"

#include <fmt/core.h>
#include <unordered_set>

namespace tilec {
namespace {

class TreeCounter {
public:
    enum class Within : std::uint8_t { level, tilesets, collision, properties };

    void count(Value value, Within part, int depth) {
        limits::require(depth, tlvl::format::max_depth, "the depth of nesting");
        limits::require(values_ += std::ssize(value), tlvl::format::max_values, "the number of values in a level");
        limits::require(text_ += std::ssize(value.text()), limits::file_bytes, "the length of a level's text");
        if (part == Within::properties)
            limits::require(properties_ += std::ssize(value), 2 * limits::inherited, "the number of properties");
        if (value.kind() == Kind::grid) require_no_error(tlvl::Error::malformed);  // Only `rows` may be one.
        if (value.kind() == Kind::record) return count_members(value, part, depth);
        for (const Value item : value) count(item, part, depth + 1);
    }

private:
    void count_cells(const CellRect& extent, Within part) {
        if (extent.empty()) require_no_error(tlvl::Error::malformed);
        std::int64_t& cells = part == Within::collision ? collision_cells_ : layer_cells_;
        limits::require(cells += extent.count(), limits::cells, "the number of cells");
    }

    void require_distinct(Value keys) {
        if (keys.size() < 2 || !shapes_.insert(keys.begin()).second) return;
        std::unordered_set<std::string_view> seen;
        for (const Value key : keys)
            if (!seen.insert(key.text()).second)
                throw Failure{Code::map_invalid, fmt::format("the level has {} twice in one place", quote(key.text())),
                              "Remove one of the two, or convert the level's map again."};
    }

    void count_members(Value record, Within part, int depth) {
        require_distinct(record.keys());
        if (part == Within::tilesets)
            limits::require(++tileset_parts_, limits::objects, "the number of tilesets, tiles, frames and shapes");
        for_each_member(record, [&](std::string_view key, Value member) {
            text_ += std::ssize(key);
            if (part == Within::properties || holds_user_keys(key)) return count(member, Within::properties, depth + 1);
            if (key == rows_key) return count_cells(extent_of(member), part);
            if (key == "objects")
                limits::require(objects_ += std::ssize(member), limits::objects, "the number of objects");
            const Within inner = key == "tilesets" ? Within::tilesets : key == "collision" ? Within::collision : part;
            count(member, inner, depth + 1);
        });
    }

    std::int64_t values_ = 0, text_ = 0, properties_ = 0, objects_ = 0, tileset_parts_ = 0;
    std::int64_t layer_cells_ = 0, collision_cells_ = 0;
    std::unordered_set<const Value*> shapes_;
};

}  // namespace

void require_within_limits(Value root) {
    TreeCounter{}.count(root, TreeCounter::Within::level, 0);
}

}  // namespace tilec
