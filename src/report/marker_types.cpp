#include "report/marker_types.hpp"

#include "level/role.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::string members_of(Role role) {
    const auto member = [](std::string_view name, std::string_view type, int value) {
        return fmt::format(R"({{"name": "{}", "type": "{}", "value": {}}})", name, type, value);
    };
    switch (role) {
    case Role::spring: return member("speed", "float", 800);
    case Role::teleport: return member("target", "object", 0);
    case Role::gate: return member("key", "object", 0);
    case Role::moving_platform: return member("path", "object", 0) + ", " + member("speed", "float", 60);
    default: return "";
    }
}

}  // namespace

std::string marker_types() {
    constexpr auto colours = spellings("7f8c9b", "c9a05a", "e5484d", "a06a3c", "30a46c", "f5c518", "ffd75e", "3fc1c9",
                                       "9b6bdf", "d9772b", "5b9bd5");
    std::string text = "[\n";
    for (std::size_t role = 0; role < role_count; ++role)
        text += fmt::format(
            R"( {{"id": {}, "name": "{}", "type": "class", "color": "#ff{}", "useAs": ["object", "tile"], "members": [{}]}},)"
            "\n",
            role + 1, names_of<Role>[role], colours[role], members_of(static_cast<Role>(role)));
    return text +
           fmt::format(
               R"( {{"id": {}, "name": "collision", "type": "enum", "storageType": "string", "valuesAsFlags": false, )"
               R"("values": ["solid", "platform", "hazard", "ladder"]}})"
               "\n]\n",
               role_count + 1);
}

}  // namespace tilec
