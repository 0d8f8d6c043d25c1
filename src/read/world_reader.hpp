#pragma once

#include "base/disk.hpp"
#include "map/world.hpp"

namespace tilec {

// `path` is normal. Throws a Failure if the world is broken; the maps that it names need not exist.
MapWorld read_world(const Disk& disk, const Path& path);

}  // namespace tilec
