#pragma once

#include "level/collision.hpp"
#include "level_format/document.hpp"
#include "read/library.hpp"

#include <limits>
#include <map>
#include <tuple>

// The two directions in which level_fields.hpp is run. They have the same methods: one writes what it is given into a
// record of the tree, and the other fills it from one.
namespace tilec {

// The values that an integer may have. Only the reader checks it.
struct Range {
    std::int64_t low = 0, high = std::numeric_limits<int>::max() - 1;
};

// A bool that is written as one of two words.
template <class Bool>
struct TwoWords {
    Bool& value;
    std::string_view if_false, if_true;
};
template <class Bool>
TwoWords(Bool&, const char*, const char*) -> TwoWords<Bool>;

// Lengths keep four decimals, so that the last bits of a sine, which differ between machines, do not show.
Value length_value(double pixels);

class RecordWriter {
public:
    static constexpr bool reads = false;

    struct File {
        Document& document;
        const Path& folder;  // Where the file will be.
        CellRect rows;       // The cells that go into `rows`; the rest go into `chunks`.
    };

    explicit RecordWriter(const File& owner) : file{owner}, record_{owner.document} {}
    Value finish() { return record_.finish(); }

    const File& file;

    // An optional that is unset is left out.
    void field(std::string_view key, const auto& value, Range = {}) {
        if (const Value encoded = encode(value); encoded.exists()) record_.add(key, encoded);
    }
    void field_if(bool is_written, std::string_view key, const auto& value, Range = {}) {
        if (is_written) field(key, value);
    }
    void record(std::string_view key, auto&& fields) { record_.add(key, nested(fields)); }
    void list(std::string_view key, const auto& items, auto&& fields, std::int64_t /*most*/ = 0) {
        record_.add(key, file.document.list_of(items, [&](const auto& item) {
            return nested([&](RecordWriter& inner) { fields(inner, item); });
        }));
    }
    // A record whose keys are the ids of tiles. `member(io, key, item)` gives one member, or none.
    template <class Item>
    void by_tile_id(std::string_view key, const std::vector<Item>& items, std::uint32_t Item::*id, auto&& member) {
        std::map<std::uint32_t, const Item*> sorted;
        for (const Item& item : items) sorted[item.*id] = &item;
        record(key, [&](RecordWriter& inner) {
            for (const auto& [number, item] : sorted)
                member(inner, file.document.keep(std::to_string(number)).text(), *item);
        });
    }
    void properties(const Properties& properties);
    template <class CellValue>
    void cells(const Grid<CellValue>& grid);
    void locate(int /*line*/) {}
    template <class Shared>
    const Shared& shared(const std::shared_ptr<const Shared>& pointer) {
        return *pointer;
    }

private:
    Value nested(auto&& fields) {
        RecordWriter inner{file};
        fields(inner);
        return inner.finish();
    }

    static Value encode(bool flag) { return Value::of_boolean(flag); }
    static Value encode(std::integral auto number) { return Value::of_integer(number); }
    static Value encode(double factor);
    static Value encode(std::string_view text) { return Value::of_text(text); }
    static Value encode(Gid gid) { return Value::of_integer(gid.bits()); }
    Value encode(Point point) { return file.document.list({length_value(point.x), length_value(point.y)}); }
    Value encode(const Rect& rect);
    Value encode(Colour colour) { return file.document.keep(to_text(colour)); }
    Value encode(const Image& image);
    template <class Enum>
    requires std::is_enum_v<Enum>
    static Value encode(Enum value) { return Value::of_text(name_of(value)); }
    static Value encode(TwoWords<const bool> flag) { return Value::of_text(flag.value ? flag.if_true : flag.if_false); }
    template <class Item>
    Value encode(const std::optional<Item>& item) {
        return item ? encode(*item) : Value{};
    }
    template <class Item>
    Value encode(const std::vector<Item>& items) {
        return file.document.list_of(items, [&](const Item& item) { return encode(item); });
    }
    template <class Item, std::size_t Count>
    Value encode(const std::array<Item, Count>& items) {
        return file.document.list_of(items, [&](const Item& item) { return encode(item); });
    }
    template <class... Items>
    Value encode(const std::tuple<Items&...>& items) {
        return std::apply([&](const auto&... item) { return file.document.list({encode(item)...}); }, items);
    }

    Record record_;
};

// A field that is left out keeps its value. One of the wrong kind, or out of range, throws a Failure.
class RecordReader {
public:
    static constexpr bool reads = true;

    struct File {
        const Document& document;
        const std::string& name;
        Path folder;
        Library& library;
        const CellRect& area;                                     // The level's, once that is read.
        std::vector<std::pair<int, std::optional<int>>> markers;  // The line and the object's id of each.
    };

    // `key` is the one that the record is under.
    RecordReader(File& owner, Value record, std::string_view key) : file{owner} {
        record_ = checked(record, Kind::record, key);
    }

    File& file;

    template <class Target>
    void field(std::string_view key, Target&& target, Range range = {}) {
        using Plain = std::remove_cvref_t<Target>;
        if (const Value value = find(key); value.exists() || std::is_same_v<Plain, Rect>)
            decode(value, target, {key, range});
        else if constexpr (std::is_same_v<Plain, int>) decode(Value::of_integer(target), target, {key, range});
    }
    void field_if(bool /*is_written*/, std::string_view key, auto&& target, Range range = {}) {
        if (const Value value = find(key); value.exists()) decode(value, target, {key, range});
    }
    void record(std::string_view key, auto&& fields) {
        RecordReader inner{file, find(key), key};
        fields(inner);
    }
    void list(std::string_view key, auto& items, auto&& fields, std::int64_t most = tlvl::format::max_values) {
        const Value values = checked(find(key), Kind::list, key);
        require_at_most(most, values, key);
        for (const Value value : values) {
            RecordReader inner{file, value, key};
            fields(inner, items.emplace_back());
        }
    }
    template <class Item>
    void by_tile_id(std::string_view key, std::vector<Item>& items, std::uint32_t Item::*id, auto&& member) {
        RecordReader inner{file, find(key), key};
        for (const Value name : inner.record_.keys()) {
            Item& item = items.emplace_back();
            item.*id = tile_id(name.text(), key);
            member(inner, name.text(), item);
        }
    }
    void properties(Properties& properties);
    void cells(Grid<Gid>& grid);
    void cells(Grid<Coverage>& grid);
    void locate(int& target) const { target = line(); }
    template <class Shared>
    Shared& shared(std::shared_ptr<const Shared>& pointer) {
        const auto made = std::make_shared<Shared>();
        pointer = made;
        return *made;
    }

    bool has(std::string_view key) { return find(key).exists(); }
    int line() const { return std::max(file.document.line_of(record_), 1); }
    Failure invalid(std::string_view key) const;

private:
    struct Expected {
        std::string_view key;
        Range range;
    };

    Value find(std::string_view key);
    Value checked(Value value, Kind kind, std::string_view key) const;
    static void require_at_most(std::int64_t most, Value list, std::string_view key);
    std::uint32_t tile_id(std::string_view text, std::string_view key) const;
    std::int64_t integer(Value value, Expected expected) const;
    Property property(Value value, Value type) const;
    Properties members(Value values, Value types) const;
    Chunk<Gid> chunk(Cell origin);

    void decode(Value value, bool& flag, Expected expected) const;
    template <std::integral Integer>
    void decode(Value value, Integer& number, Expected expected) const {
        number = static_cast<Integer>(integer(value, expected));
    }
    void decode(Value value, double& number, Expected expected) const;
    void decode(Value value, std::string& text, Expected expected) const;
    void decode(Value value, Gid& gid, Expected expected) const;
    void decode(Value value, Point& point, Expected expected) const;
    void decode(Value value, Rect& rect, Expected expected) const;
    void decode(Value value, Colour& colour, Expected expected) const;
    void decode(Value value, Image& image, Expected expected) const;
    void decode(Value value, TwoWords<bool> flag, Expected expected) const;
    template <class Enum>
    requires std::is_enum_v<Enum>
    void decode(Value value, Enum& choice, Expected expected) const {
        const std::optional<Enum> named = from_name<Enum>(value.text());
        if (!named) throw invalid(expected.key);
        choice = *named;
    }
    template <class Item>
    void decode(Value value, std::optional<Item>& item, Expected expected) const {
        decode(value, item.emplace(), expected);
    }
    template <class Item>
    void decode(Value value, std::vector<Item>& items, Expected expected) const {
        for (const Value item : checked(value, Kind::list, expected.key)) decode(item, items.emplace_back(), expected);
    }
    // A std::tie of variables, or a std::array.
    template <class Tuple>
    requires(std::tuple_size<std::remove_cvref_t<Tuple>>::value > 0) void decode(Value value, Tuple&& items,
                                                                                 Expected expected) const {
        const Value list = checked(value, Kind::list, expected.key);
        std::size_t index = 0;
        std::apply([&](auto&... item) { (decode(list[index++], item, expected), ...); }, items);
    }

    Value record_;
    std::size_t next_ = 0;  // Members are mostly asked for in their order, so the search for a key begins here.
};

// The cells of a level that go into `rows`: its area or, if a huge map is nearly empty, none.
CellRect area_of_rows(const Map& map, const CellRect& area);

}  // namespace tilec
