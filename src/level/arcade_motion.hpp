#pragma once

#include "level/description.hpp"
#include "level/units.hpp"
#include "map/property.hpp"

// Python Arcade moves a sprite by `change_x` and `change_y` in each frame, and turns it round at `boundary_left`,
// `boundary_right`, `boundary_top` and `boundary_bottom`. All are in the game's pixels, with y upwards.
namespace tilec {

bool has_arcade_motion(const Properties& properties);

// Sets the path and speed of a thing that begins at `box`. It leaves them unset if the thing never comes back, or only
// after a very long time.
void read_arcade_motion(const Properties& properties, const Rect& box, double map_bottom, const Units& units,
                        Description& description);

}  // namespace tilec
