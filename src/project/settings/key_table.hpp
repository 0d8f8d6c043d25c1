#pragma once

#include "base/limits.hpp"
#include "project/settings/entry.hpp"
#include "project/settings/settings.hpp"

#include <functional>

// Every key of the settings, with the function that reads its value. Each function throws a UsageError.
namespace tilec::setting_table {

using Value = SettingValue;
using Names = std::span<const std::string>;  // What the key's stars stand for.

struct Key {
    std::string name;
    std::function<void(Settings&, const Value&, Names)> set;
};

const std::vector<Key>& all_keys();

// The keys whose numbers are in the game's units, and the units themselves.
void add_movement_keys(std::vector<Key>& keys);

Point point_of(const Value& value, double low = -limits::pixels);
std::vector<Selector> selectors_of(const Value& value);

}  // namespace tilec::setting_table
