#include "project/settings/configuration.hpp"

#include "project/settings/keys.hpp"

#include <utility>

namespace tilec {
namespace {

// Other entries are read in the light of these, wherever they stand.
bool is_basic(const Entry& entry) {
    return entry.key[0] == "script" || entry.key[0] == "units" ||
           entry.key == std::vector<std::string>{"player", "fps"};
}

Units units_of(const Settings& settings, const Geometry& geometry) {
    const int fps = settings.physics.player.fps.value_or(Units{}.fps);
    return {settings.units.pixels.value_or(geometry.tile_height), settings.units.counts_frames ? fps : 1.0, fps};
}

Point start_to_feet(const Settings& settings, const Geometry& geometry) {
    if (settings.units.anchor == Anchor::feet) return {};
    const Player player = make_player(settings.physics.player, geometry, Mode::platformer);
    const Point size{player.pixels(player.width), player.pixels(player.height)};
    return settings.units.anchor == Anchor::centre ? Point{0, size.y / 2} : Point{size.x / 2, size.y};
}

// A later layer of settings may give the jump in the other form, and then replaces the earlier one.
void apply_layer(std::span<const Entry> entries, Settings& settings) {
    Settings layer;
    layer.level.units = settings.level.units;
    for (const Entry& entry : entries)
        if (entry.key[0] == "player") apply(entry, layer);
    const PlayerSettings& given = layer.physics.player;
    PlayerSettings& player = settings.physics.player;
    if (given.jump_height) player.jump_speed.reset();
    if (given.jump_time) player.gravity.reset();
    if (given.gravity) player.jump_time.reset();
    if (given.jump_speed && !given.jump_time && player.jump_height && player.jump_time)
        player.gravity = gravity_for_jump(*player.jump_height, *player.jump_time);
    if ((given.jump_speed || given.jump_height) && player.gravity) player.jump_time.reset();
    if (given.gravity && given.jump_time) player.jump_speed = player.jump_height = std::nullopt;
    if (given.jump_speed) player.jump_height.reset();
    for (const Entry& entry : entries) apply(entry, settings);
    require_consistent(settings, entries);
}

}  // namespace

SettingsSource::SettingsSource(const Disk& disk, std::optional<Path> file, std::vector<Entry> overriding)
    : file_{std::move(file)}, folder_{file_ ? file_->parent_path() : normal_path(".")},
      content_{file_ ? read_settings_file(disk, *file_) : SettingsFile{}},
      overriding_{std::move(overriding)}, general_{combine({})} {
    for (const Override& each : content_.overrides) {
        combine(std::array{&each});
        override_globs_.emplace_back(each.maps.begin(), each.maps.end());
    }
}

Settings SettingsSource::combine(std::span<const Override* const> overrides,
                                 const std::optional<Geometry>& given) const {
    // Until the map is read, a usual size stands in for its tiles.
    const Geometry geometry = given.value_or(Geometry{.tile_width = 32, .tile_height = 32});
    Settings settings{.file = file_ ? to_text(*file_) : ""};
    const auto apply_basics = [&](std::span<const Entry> entries) {
        for (const Entry& entry : entries)
            if (is_basic(entry)) apply(entry, settings);
    };
    apply_basics(content_.entries);
    for (const Override* each : overrides) apply_basics(each->entries);
    apply_basics(overriding_);
    settings.level.units = units_of(settings, geometry);

    apply_layer(content_.entries, settings);
    settings.level.project_mode = std::exchange(settings.level.mode, std::nullopt);
    for (const Override* each : overrides) apply_layer(each->entries, settings);
    apply_layer(overriding_, settings);
    settings.level.start_to_feet = start_to_feet(settings, geometry);
    return settings;
}

bool SettingsSource::matches(std::span<const Glob> globs, const Path& path) const {
    if (globs.empty()) return false;
    const std::string relative = relative_text(path, folder_);
    return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(relative); });
}

Settings SettingsSource::for_map(const Path& map, const std::optional<Geometry>& geometry) const {
    std::vector<const Override*> overrides;
    for (std::size_t i = 0; i < content_.overrides.size(); ++i)
        if (matches(override_globs_[i], map)) overrides.push_back(&content_.overrides[i]);
    return overrides.empty() && !geometry ? general_ : combine(overrides, geometry);
}

Configuration::Configuration(const Disk& disk, const std::optional<std::string>& named_file,
                             std::span<const std::string> assignments)
    : disk_{disk} {
    for (const std::string& text : assignments)
        std::ranges::move(parse_assignment(text), std::back_inserter(overriding_));
    Settings trial;
    for (const Entry& entry : overriding_)
        if (std::ranges::count(spellings("player", "mechanics", "zone", "rules"), entry.key[0]) == 0)
            apply(entry, trial);  // Those depend on the file.
    if (!named_file) named_ = std::make_shared<const SettingsSource>(disk_, std::nullopt, overriding_);
    else if (!named_file->empty())
        named_ = std::make_shared<const SettingsSource>(disk_, normal_path(to_path(*named_file)), overriding_);
}

const SettingsSource& Configuration::source_for(const Path& folder) {
    if (named_) return *named_;
    return *by_folder_.get(to_text(folder), [&]() -> std::shared_ptr<const SettingsSource> {
        const Path file = folder / settings_file_name;
        if (disk_.exists(file)) return std::make_shared<const SettingsSource>(disk_, file, overriding_);
        if (!folder.has_relative_path())
            return std::make_shared<const SettingsSource>(disk_, std::nullopt, overriding_);
        // The parent's entry owns it.
        return {std::shared_ptr<void>{}, &source_for(folder.parent_path())};
    });
}

}  // namespace tilec
