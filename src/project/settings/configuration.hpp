#pragma once

#include "base/once_cache.hpp"
#include "project/settings/settings.hpp"
#include "project/settings/toml_file.hpp"

namespace tilec {

inline constexpr std::string_view settings_file_name = "tilec.toml";

// One tilec.toml, or none, with the command line's settings laid over it.
class SettingsSource {
public:
    // Tries every entry, so that a fault in an override shows even if no map uses it. Throws a UsageError.
    SettingsSource(const Disk& disk, std::optional<Path> file, std::vector<Entry> overriding);

    // If `units.depends_on_map()` in the result, ask again with the geometry once the map is read.
    Settings for_map(const Path& map, const std::optional<Geometry>& geometry = {}) const;
    const Settings& general() const { return general_; }
    const std::optional<Path>& file() const { return file_; }
    // Where patterns of paths start from.
    const Path& folder() const { return folder_; }
    bool matches(std::span<const Glob> globs, const Path& path) const;

private:
    Settings combine(std::span<const Override* const> overrides, const std::optional<Geometry>& given = {}) const;

    std::optional<Path> file_;
    Path folder_;
    SettingsFile content_;
    std::vector<std::vector<Glob>> override_globs_;
    std::vector<Entry> overriding_;
    Settings general_;
};

// Finds the settings for each map: the nearest tilec.toml above it, unless one is named.
class Configuration {
public:
    // An empty `named_file` means the nearest, and none means no file at all. `assignments` are KEY=VALUE.
    // Throws a UsageError.
    Configuration(const Disk& disk, const std::optional<std::string>& named_file,
                  std::span<const std::string> assignments);

    const SettingsSource& source_for(const Path& folder);

private:
    const Disk& disk_;
    std::vector<Entry> overriding_;
    std::shared_ptr<const SettingsSource> named_;
    OnceCache<std::shared_ptr<const SettingsSource>> by_folder_;
};

}  // namespace tilec
