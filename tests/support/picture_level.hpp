#pragma once

#include "level/derive.hpp"
#include "smoke/smoke.hpp"

namespace tilec::test {

// A level drawn as text, with 32-pixel tiles:
//   # solid   - platform   ^ hazard   H ladder   / \ slopes   S start   G goal   o coin
//   ! spring   K key   D its gate   T teleport   t its target   M moving platform, to and from m
//   * solid hazard   B solid spring   ~ weak spring along the floor   | _ hazards one pixel thick
//   P solid platform, Z hazard and E enemy, each to and from m   b blinking hazard   N thing that the goal needs
//   1 2 3 blocks that break by a touch, a jump, a dash   Y turning wall
//   W water   U updraught   L low gravity   I ice   C conveyor, leftwards
class PictureLevel {
public:
    explicit PictureLevel(const std::vector<std::string>& rows, const PlayerSettings& player = {},
                          Mode mode = Mode::platformer);
    PictureLevel(const PictureLevel&) = delete;
    PictureLevel& operator=(const PictureLevel&) = delete;

    Run run(Depth depth = Depth::verdict) const;
    Verdict verdict() const { return run().verdict; }
    Body start() const { return place_body(world, level.starts.at(0)).body; }

    Map map;
    Level level;
    PhysicsSettings physics;
    SmokeSettings smoke;
    World world;
};

}  // namespace tilec::test
