#include "project/settings/entry.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace tilec {

UsageError SettingValue::expected(std::string_view what) const {
    std::string is = "a list";
    if (const auto* boolean = std::get_if<bool>(&data)) is = *boolean ? "true" : "false";
    if (const auto* real = std::get_if<double>(&data)) is = fmt::format("{}", *real);
    if (const auto* string = std::get_if<std::string>(&data)) is = quote(*string);
    return UsageError{fmt::format("it must be {}, not {}", what, is)};
}

bool SettingValue::flag() const {
    if (const auto* boolean = std::get_if<bool>(&data)) return *boolean;
    throw expected("true or false");
}

double SettingValue::number(double low, double high) const {
    const auto* real = std::get_if<double>(&data);
    if (real && *real >= low && *real <= high) return *real;
    throw expected(fmt::format("a number from {} to {}", low, high));
}

std::int64_t SettingValue::whole(std::int64_t low, std::int64_t high) const {
    const auto* real = std::get_if<double>(&data);
    if (real && *real == std::trunc(*real) && *real >= static_cast<double>(low) && *real <= static_cast<double>(high))
        return static_cast<std::int64_t>(*real);
    throw expected(fmt::format("a whole number from {} to {}", low, high));
}

const std::string& SettingValue::text() const {
    if (const auto* string = std::get_if<std::string>(&data)) return *string;
    throw expected("text");
}

std::span<const SettingValue> SettingValue::items() const {
    if (const auto* list = std::get_if<std::vector<SettingValue>>(&data)) return *list;
    return {this, 1};
}

std::vector<std::string> SettingValue::texts() const {
    std::vector<std::string> all;
    for (const SettingValue& item : items()) all.push_back(item.text());
    return all;
}

bool SettingValue::is_pair() const {
    return items().size() == 2 && std::ranges::all_of(items(), [](const SettingValue& item) {
               return std::holds_alternative<double>(item.data);
           });
}

std::size_t SettingValue::choice(std::span<const std::string_view> names) const {
    const auto* string = std::get_if<std::string>(&data);
    const auto found = string ? std::ranges::find(names, to_lower(*string)) : names.end();
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const UsageError error = expected("one of " + join(names, ", "));
    throw string ? UsageError{fmt::format("{}; did you mean '{}'?", error.what(), nearest(*string, names))} : error;
}

}  // namespace tilec
