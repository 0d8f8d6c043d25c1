#pragma once

#include "project/settings/entry.hpp"
#include "project/settings/settings.hpp"

namespace tilec {

// Throws a UsageError that names the entry's origin and, for an unknown key, the nearest right one.
void apply(const Entry& entry, Settings& settings);

// Throws a UsageError if settings that are each valid contradict each other, after the entries `applied`.
void require_consistent(const Settings& settings, std::span<const Entry> applied);

// Every key; * stands for a name of the user's.
std::vector<std::string> setting_keys();

}  // namespace tilec
