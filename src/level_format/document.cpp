#include "level_format/document.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <simdjson.h>

namespace tilec {
namespace {

bool is_same_shape(Value shape, std::span<const std::string_view> keys) {
    return shape.exists() && std::ranges::equal(shape, keys, [](Value known, std::string_view key) {
               return known.text().size() == key.size() && (known.text().data() == key.data() || known.text() == key);
           });
}

}  // namespace

void Document::unpack(std::string_view bytes) {
    require_no_error(packed_.load(bytes.data(), bytes.size()));
    root = packed_.root();
    tlvl::format::Sections sections;
    tlvl::format::open(bytes, sections);
    std::string strings{sections[tlvl::format::strings_section]};
    std::ranges::replace(strings, tlvl::format::text_end, '\n');
    if (!simdjson::validate_utf8(strings)) require_no_error(tlvl::Error::malformed);
}

Value* Document::take(std::size_t count) {
    limits::require(static_cast<std::int64_t>(store_.taken() + count), tlvl::format::max_values,
                    "the number of values in a level");
    return store_.take(count);
}

Value Document::list(std::span<const Value> items) {
    return list_of(items, std::identity{});
}

Value Document::grid(int width, int height, CellSource source) {
    const Value items =
        list({Value::of_integer(width), Value::of_integer(height), Value::of_integer(std::ssize(sources_))});
    sources_.push_back(std::move(source));
    return Value::of_items(Kind::grid, items.begin(), items.size());
}

void Document::read(Value grid, const CellRect& part, std::vector<std::uint32_t>& out) const {
    out.assign(static_cast<std::size_t>(part.count()), 0);
    if (grid[2].kind() == Kind::integer) sources_[static_cast<std::size_t>(grid[2].integer())](part, out.data());
    else if (!tlvl::format::read_grid(grid, 0, 0, {part.x, part.y, part.width, part.height}, out.data()))
        require_no_error(tlvl::Error::malformed);
}

int Document::line_of(Value record) const {
    const auto found = lines_.find(record.begin());
    return found == lines_.end() ? 0 : found->second;
}

// Records with the same keys share one list of them.
Value Document::shape(std::span<const std::string_view> keys) {
    Value& recent = recent_shapes_[keys.size() % recent_shapes_.size()];
    if (is_same_shape(recent, keys)) return recent;
    std::size_t hash = 0;
    for (const std::string_view key : keys) hash = hash * 31 + std::hash<std::string_view>{}(key);
    for (auto [known, end] = shapes_.equal_range(hash); known != end; ++known)
        if (is_same_shape(known->second, keys)) return recent = known->second;
    return recent = shapes_.emplace(hash, list_of(keys, Value::of_text))->second;
}

Value Record::finish() {
    const std::span keys = std::span{document_.open_keys_}.subspan(first_);
    Value* const items = document_.take(keys.size() + 1) + 1;
    items[-1] = document_.shape(keys);
    std::ranges::copy(std::span{document_.open_values_}.subspan(first_), items);
    document_.open_keys_.resize(first_);
    document_.open_values_.resize(first_);
    return Value::of_items(Kind::record, items, keys.size());
}

CellRect extent_of(Value grid) {
    if (grid.kind() != Kind::grid) return {};
    return {0, 0, static_cast<int>(grid[0].integer()), static_cast<int>(grid[1].integer())};
}

void require_utf8(std::string_view text) {
    if (!simdjson::validate_utf8(text))
        throw Failure{Code::map_invalid, fmt::format("{} is not UTF-8 text", quote(printable(text))),
                      "Correct the text, or rename the file or folder if it is a path."};
}

void require_no_error(tlvl::Error error) {
    if (error == tlvl::Error::none) return;
    throw Failure{Code::file_unreadable, tlvl::describe(error),
                  error == tlvl::Error::newer_version ? "Update tilec, or convert the level's map again with this one."
                                                      : "Convert its map again, or restore it from version control."};
}

}  // namespace tilec
