#pragma once

#include "base/disk.hpp"
#include "map/geometry.hpp"
#include "map/world.hpp"
#include "rules/findings_log.hpp"

namespace tilec {

// `geometries` holds, by file, each finite map that has been read.
void check_world(const Disk& disk, const MapWorld& world, const std::map<std::string, Geometry>& geometries,
                 FindingsLog& log);

}  // namespace tilec
