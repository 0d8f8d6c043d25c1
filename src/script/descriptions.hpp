#pragma once

#include "level/description.hpp"
#include "script/map_tables.hpp"

namespace tilec {

// Reads what `describe` returned for `thing`, which is on top of the stack. Stops the script if it makes no sense.
std::vector<Description> read_descriptions(lua_State* lua, const MapTables& tables, const MapTables::Thing& thing);

}  // namespace tilec
