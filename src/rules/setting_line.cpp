#include "rules/setting_line.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace tilec {

std::string role_key(Role role) {
    std::string key = (is_collision(role) ? "collision." : "") + std::string{name_of(role)};
    std::ranges::replace(key, '-', '_');
    return key;
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : printable(text)) quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return quoted + '"';
}

std::string setting_line(Role role, std::string_view selector) {
    return role_key(role) + " = " + toml_string(selector);
}

}  // namespace tilec
