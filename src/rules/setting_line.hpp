#pragma once

#include "level/role.hpp"

#include <string>

// Text that a user can paste into tilec.toml.
namespace tilec {

// "start", "collision.solid".
std::string role_key(Role role);
std::string toml_string(std::string_view text);
// The line that gives `role` to what `selector` names.
std::string setting_line(Role role, std::string_view selector);

}  // namespace tilec
