#pragma once

#include "script/sandbox.hpp"

// Lua's own next, table.sort and tostring give results that depend on the clock and on addresses. These do not.
namespace tilec {

// Gives the keys in order: numbers, strings, false and true, and then tables as they were made.
int ordered_next(lua_State* lua);
// Equal items keep their order.
int stable_table_sort(lua_State* lua);
// Pushes what tostring makes of a value, with no address in it.
std::string_view push_as_text(lua_State* lua, int index);

}  // namespace tilec
