#pragma once

#include "base/disk.hpp"
#include "project/settings/entry.hpp"

// The only place that knows TOML. Both functions throw a UsageError on a syntax error.
namespace tilec {

// A table [[override]]: settings for some maps only.
struct Override {
    std::vector<std::string> maps;
    std::vector<Entry> entries;
};

struct SettingsFile {
    std::vector<Entry> entries;
    std::vector<Override> overrides;
};

SettingsFile read_settings_file(const Disk& disk, const Path& path);

// KEY=VALUE, where text needs no quotes.
std::vector<Entry> parse_assignment(std::string_view text);

}  // namespace tilec
