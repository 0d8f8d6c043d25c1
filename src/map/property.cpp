#include "map/property.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {

std::string Property::text() const {
    if (const auto* string = std::get_if<std::string>(&value)) return *string;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
    if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
    if (const auto* boolean = std::get_if<bool>(&value)) return *boolean ? "true" : "false";
    if (const auto* file = std::get_if<FileRef>(&value)) return file->path;
    return {};
}

std::optional<double> Property::number() const {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    if (const auto* string = std::get_if<std::string>(&value)) return parse_real(*string);
    return std::nullopt;
}

bool Property::is_true() const {
    if (const auto* boolean = std::get_if<bool>(&value)) return *boolean;
    if (const auto amount = number()) return *amount != 0;
    const std::string word = to_lower(trim(text()));
    return word == "true" || word == "yes";
}

const Property* find_property(const Properties& properties, std::string_view name) {
    const Property* found = nullptr;
    for (const Property& property : properties) {
        if (property.name.size() != name.size()) continue;
        if (property.name == name) return &property;
        if (!found && equal_ignoring_case(property.name, name)) found = &property;
    }
    return found;
}

void sort_properties(Properties& properties) {
    if (std::ranges::adjacent_find(properties, std::greater_equal{}, &Property::name) == properties.end()) return;
    std::ranges::reverse(properties);
    std::ranges::stable_sort(properties, {}, &Property::name);
    const auto same_name = [](const Property& a, const Property& b) { return a.name == b.name; };
    properties.erase(std::unique(properties.begin(), properties.end(), same_name), properties.end());
}

std::size_t inherit(Properties& properties, const Properties& weaker, Origin origin) {
    const std::ptrdiff_t own = std::ssize(properties);
    for (const Property& property : weaker) {
        if (std::ranges::binary_search(properties.begin(), properties.begin() + own, property.name, {},
                                       &Property::name))
            continue;
        properties.push_back(property);
        properties.back().origin = std::max(origin, property.origin);
    }
    std::ranges::inplace_merge(properties, properties.begin() + own, {}, &Property::name);
    return properties.size() - static_cast<std::size_t>(own);
}

}  // namespace tilec
