#pragma once

#include "base/finding.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

#include <variant>

namespace tilec {

// A setting's value. A conversion that fails throws a UsageError that says what was expected.
struct SettingValue {
    std::variant<bool, double, std::string, std::vector<SettingValue>> data;
    Location where;  // No file if it was given on the command line.

    bool flag() const;
    double number(double low, double high) const;
    std::int64_t whole(std::int64_t low, std::int64_t high) const;
    const std::string& text() const;
    // A single value counts as a list of one.
    std::span<const SettingValue> items() const;
    std::vector<std::string> texts() const;
    // Whether it is [x, y].
    bool is_pair() const;

    std::size_t choice(std::span<const std::string_view> names) const;
    template <class Enum>
    Enum choice() const {
        return static_cast<Enum>(choice(names_of<Enum>));
    }

    UsageError expected(std::string_view what) const;
};

// One line of tilec.toml, or one --set.
struct Entry {
    std::vector<std::string> key;  // {"player", "width"}
    SettingValue value;
    std::string origin;  // "tilec.toml:12", for messages.
};

}  // namespace tilec
