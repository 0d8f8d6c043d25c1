#include "report/marker_types.hpp"

#include "level/role.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

nlohmann::ordered_json members_of(Role role) {
    using Json = nlohmann::ordered_json;
    const auto member = [](std::string_view name, std::string_view type, int value) {
        return Json{{"name", name}, {"type", type}, {"value", value}};
    };
    switch (role) {
    case Role::spring: return Json::array({member("speed", "float", 800)});
    case Role::teleport: return Json::array({member("target", "object", 0)});
    case Role::gate: return Json::array({member("key", "object", 0)});
    case Role::moving_platform: return Json::array({member("path", "object", 0), member("speed", "float", 60)});
    default: return Json::array();
    }
}

}  // namespace

std::string marker_types() {
    constexpr auto colours = spellings("7f8c9b", "c9a05a", "e5484d", "a06a3c", "30a46c", "f5c518", "ffd75e", "3fc1c9",
                                       "9b6bdf", "d9772b", "5b9bd5");
    nlohmann::ordered_json types;
    for (std::size_t role = 0; role < colours.size(); ++role)
        types.push_back({{"id", role + 1},
                         {"name", names_of<Role>[role]},
                         {"type", "class"},
                         {"color", "#ff" + std::string{colours[role]}},
                         {"useAs", {"object", "tile"}},
                         {"members", members_of(static_cast<Role>(role))}});
    types.push_back({{"id", colours.size() + 1},
                     {"name", "collision"},
                     {"type", "enum"},
                     {"storageType", "string"},
                     {"valuesAsFlags", false},
                     {"values", {"solid", "platform", "hazard", "ladder"}}});
    return types.dump(1) + '\n';
}

}  // namespace tilec
