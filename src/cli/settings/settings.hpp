#pragma once

#include "base/glob.hpp"
#include "read/grid_settings.hpp"
#include "rules/doors.hpp"
#include "rules/project_rules.hpp"
#include "smoke/smoke.hpp"

namespace tilec {

// All that tilec.toml and --set say, for one map.
struct Settings {
    LevelSettings level;
    PhysicsSettings physics;
    SmokeSettings smoke;
    bool smoke_enabled = true, strict = false;
    GridSettings grid;
    Grades grades;
    ProjectRules rules;
    DoorSettings doors;
    std::vector<Glob> first_maps, exclude;
};

}  // namespace tilec
