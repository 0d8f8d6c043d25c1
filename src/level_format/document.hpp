#pragma once

#include "map/gid.hpp"
#include "map/grid.hpp"

#include <functional>
#include <tlvl.hpp>
#include <unordered_map>

namespace tilec {

using tlvl::Kind;
using tlvl::Value;

// All that a level file holds, as one tree. Both formats are read into it and written from it, so they cannot differ.
// Values may point to text and cells outside the document, which must then outlive it.
class Document {
public:
    // Writes the cells of a part of a grid, which counts from the grid's first cell, over zeros. Any thread may call.
    using CellSource = std::function<void(const CellRect& part, std::uint32_t* out)>;

    Value root;

    // Takes its root from a .tlvl. Throws a Failure that names what is wrong with the bytes.
    void unpack(std::string_view bytes);

    Value keep(std::string text) { return store_.keep(std::move(text)); }
    Value list(std::span<const Value> items);
    Value list(std::initializer_list<Value> items) { return list(std::span{items.begin(), items.size()}); }
    template <class Items, class Describe>
    Value list_of(const Items& items, Describe&& describe) {
        Value* const first = take(std::size(items));
        std::ranges::transform(items, first, describe);
        return Value::of_items(Kind::list, first, std::size(items));
    }
    Value grid(int width, int height, CellSource source);

    // Fills `out` with a part of a grid, top row first.
    void read(Value grid, const CellRect& part, std::vector<std::uint32_t>& out) const;

    // The line of a JSON level on which a record begins; 0 if it is not known.
    int line_of(Value record) const;
    void set_line(Value record, int line) { lines_.emplace(record.begin(), line); }

private:
    friend class Record;

    Value* take(std::size_t count);
    Value shape(std::span<const std::string_view> keys);

    tlvl::Level packed_;
    tlvl::format::Store store_;
    std::vector<CellSource> sources_;
    std::unordered_map<const Value*, int> lines_;
    std::unordered_multimap<std::size_t, Value> shapes_;  // Lists of keys, by their hash.
    std::array<Value, 16> recent_shapes_;                 // By their length.
    std::vector<std::string_view> open_keys_;             // Of the records that are being built, innermost last.
    std::vector<Value> open_values_;
};

// Builds one record. A record that is begun later must be finished first.
class Record {
public:
    explicit Record(Document& document) : document_{document}, first_{document.open_keys_.size()} {}

    Record& add(std::string_view key, Value value) {
        document_.open_keys_.push_back(key);
        document_.open_values_.push_back(value);
        return *this;
    }
    Record& text(std::string_view key, std::string_view text) { return add(key, Value::of_text(text)); }
    Record& integer(std::string_view key, std::int64_t integer) { return add(key, Value::of_integer(integer)); }
    Record& boolean(std::string_view key, bool boolean) { return add(key, Value::of_boolean(boolean)); }

    Value finish();

private:
    Document& document_;
    std::size_t first_;
};

// The columns and rows of a grid, counted from its first cell.
CellRect extent_of(Value grid);

// Calls `visit(index, area)` for each of the squares that a .tlvl cuts a grid into, and that `wanted` touches.
template <class Visit>
void for_each_block(const CellRect& extent, const CellRect& wanted, Visit&& visit) {
    tlvl::format::for_each_block(extent.width, extent.height, {wanted.x, wanted.y, wanted.width, wanted.height},
                                 [&](std::size_t index, tlvl::Area area) {
                                     visit(index, CellRect{area.x, area.y, area.width, area.height});
                                 });
}

// Calls `visit(key, value)` for each member of a record.
template <class Visit>
void for_each_member(Value record, Visit&& visit) {
    const Value keys = record.keys();
    for (std::size_t i = 0; i < keys.size(); ++i) visit(keys[i].text(), record[i]);
}

// Looks up many members of one record, in constant time each.
class MemberFinder {
public:
    explicit MemberFinder(Value record) {
        for_each_member(record, [&](std::string_view key, Value member) { members_.emplace(key, member); });
    }
    Value operator()(std::string_view key) const {
        const auto found = members_.find(key);
        return found == members_.end() ? Value{} : found->second;
    }

private:
    std::unordered_map<std::string_view, Value> members_;
};

// The keys that the encodings and the edits must know too.
inline constexpr std::string_view rows_key = "rows", properties_key = "properties",
                                  property_types_key = "property_types";

// Members whose keys are the user's own words, and so mean nothing to the format.
inline bool holds_user_keys(std::string_view key) {
    return key == properties_key || key == property_types_key;
}

// Both formats hold only UTF-8. Throws a Failure for anything else.
void require_utf8(std::string_view text);

// Throws the Failure that explains `error`, if it is one.
void require_no_error(tlvl::Error error);

}  // namespace tilec
