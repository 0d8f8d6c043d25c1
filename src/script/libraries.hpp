#pragma once

#include "script/sandbox.hpp"

namespace tilec {

// Opens the parts of Lua's libraries that cannot reach outside the sandbox. Functions that could get around its limits,
// or give another result in another run, are replaced.
void open_libraries(lua_State* lua);

}  // namespace tilec
