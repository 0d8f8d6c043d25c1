#pragma once

#include "base/glob.hpp"
#include "read/grid/grid_settings.hpp"
#include "read/lost_tilesets.hpp"
#include "rules/doors.hpp"
#include "rules/project_rules.hpp"
#include "smoke/smoke.hpp"

namespace tilec {

// What [units] says. LevelSettings has what follows from it.
struct UnitSettings {
    std::optional<double> pixels = 1;  // In the unit of length; unset if that is the height of the map's tiles.
    bool counts_frames = false;
    Anchor anchor = Anchor::feet;

    bool depends_on_map() const { return !pixels || anchor != Anchor::feet; }
};

// All that tilec.toml and --set say, for one map.
struct Settings {
    std::string file;  // The tilec.toml, if there is one.
    LevelSettings level;
    PhysicsSettings physics;
    SmokeSettings smoke;
    bool smoke_enabled = true, strict = false;
    GridSettings grid;
    Path custom_types;      // Empty if that file is to be searched for.
    Path script, baseline;  // Empty if there is none.
    UnitSettings units;
    Grades grades;
    std::map<std::string, Severity> script_grades;  // By the codes that are not tilec's own.
    ProjectRules rules;
    DoorSettings doors;
    std::vector<Glob> first_maps, exclude;
};

// A game that tells its ground by gid does not need its tilesets.
LostTilesets lost_tilesets(const Settings& settings);

// A selector, and the key that has it.
struct SettingSelector {
    enum Subjects : std::uint8_t { anything, objects, tiles };

    std::string key;
    const Selector* selector = nullptr;
    Subjects applies_to = anything;
};

// All the selectors that the settings have. A new key that takes selectors belongs here too.
std::vector<SettingSelector> selectors_in(const Settings& settings);

}  // namespace tilec
