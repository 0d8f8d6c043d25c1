#pragma once

#include "base/limits.hpp"
#include "map/tileset.hpp"
#include "read/level_document.hpp"

namespace tilec {

// One record of a level file, read with the checks and limits that a map gets. A member that is left out gives the
// fallback; one of the wrong kind or out of range throws a Failure.
class Fields {
public:
    // What the records of one file share.
    struct File {
        const Document& document;
        std::string name;
        Path folder;
    };

    Fields(const File& owner, Value value, std::string_view key);

    const File& file;

    int line() const { return std::max(file.document.line_of(record_), 1); }
    bool has(std::string_view key) const { return record_[key].exists(); }
    Fields record(std::string_view key) const { return {file, record_[key], key}; }
    Value member(std::string_view key, Kind kind) const { return checked(record_[key], kind, key); }

    std::string text(std::string_view key, std::string_view fallback = {}) const;
    bool flag(std::string_view key, bool fallback = false) const;
    std::int64_t integer(std::string_view key, std::int64_t low, std::int64_t high, std::int64_t fallback = 0) const;
    int count(std::string_view key, std::int64_t high = std::numeric_limits<int>::max() - 1) const;
    double real(std::string_view key, double fallback = 0) const;
    Point point(std::string_view key, Point fallback = {}) const;
    Cell pair(std::string_view key, std::int64_t low, std::int64_t high) const;
    Rect rect(std::string_view key) const;
    std::vector<Point> points(std::string_view key) const;
    std::optional<Colour> colour(std::string_view key) const;
    Properties properties() const;
    Image image() const;
    // From `rows`, whose first cell is that of `area`, and `chunks`.
    Grid<Gid> cells(const CellRect& area) const;

    template <class Enum>
    Enum choice(std::string_view key, Enum fallback) const {
        if (const auto value = from_name<Enum>(text(key, name_of(fallback)))) return *value;
        throw invalid(key);
    }

    // `read(fields)` of each record in the list `key`.
    template <class Read>
    auto each(std::string_view key, Read&& read) const {
        std::vector<std::invoke_result_t<Read, const Fields&>> results;
        for (const Value item : member(key, Kind::list)) results.push_back(read(Fields{file, item, key}));
        return results;
    }

    Failure invalid(std::string_view key) const;

private:
    Value checked(Value value, Kind kind, std::string_view key) const;
    double number(Value value, std::string_view key) const;
    Property property(Value value, Value type) const;
    Properties parts(Value values, Value types) const;
    Chunk<Gid> chunk(Cell origin) const;

    Value record_;
};

}  // namespace tilec
