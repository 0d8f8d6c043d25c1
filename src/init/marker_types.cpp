#include "init/marker_types.hpp"

#include "level/role.hpp"

#include <nlohmann/json.hpp>

namespace tilec {
namespace {

nlohmann::ordered_json members_of(Role role) {
    const auto member = [](std::string_view name, std::string_view type, int value) {
        return nlohmann::ordered_json{{"name", name}, {"type", type}, {"value", value}};
    };
    switch (role) {
    case Role::spring: return nlohmann::ordered_json::array({member("speed", "float", 800)});
    case Role::teleport: return nlohmann::ordered_json::array({member("target", "object", 0)});
    case Role::gate: return nlohmann::ordered_json::array({member("key", "object", 0)});
    case Role::moving_platform:
        return nlohmann::ordered_json::array({member("path", "object", 0), member("speed", "float", 60)});
    default: return nlohmann::ordered_json::array();
    }
}

}  // namespace

std::string marker_types() {
    using enum Role;
    // The roles that have a class among tilec's own words.
    constexpr auto classes = std::to_array<std::pair<Role, std::string_view>>({{solid, "7f8c9b"},
                                                                               {platform, "c9a05a"},
                                                                               {hazard, "e5484d"},
                                                                               {ladder, "a06a3c"},
                                                                               {start, "30a46c"},
                                                                               {goal, "f5c518"},
                                                                               {coin, "ffd75e"},
                                                                               {spring, "3fc1c9"},
                                                                               {teleport, "9b6bdf"},
                                                                               {gate, "d9772b"},
                                                                               {moving_platform, "5b9bd5"},
                                                                               {breakable, "b5835a"},
                                                                               {turning_wall, "d6409f"},
                                                                               {zone, "7ce2fe"}});
    nlohmann::ordered_json types;
    for (const auto& [role, colour] : classes)
        types.push_back({{"id", types.size() + 1},
                         {"name", name_of(role)},
                         {"type", "class"},
                         {"color", "#ff" + std::string{colour}},
                         {"useAs", {"object", "tile"}},
                         {"members", members_of(role)}});
    types.push_back({{"id", types.size() + 1},
                     {"name", "collision"},
                     {"type", "enum"},
                     {"storageType", "string"},
                     {"valuesAsFlags", false},
                     {"values", {"solid", "platform", "hazard", "ladder"}}});
    return types.dump(1) + '\n';
}

}  // namespace tilec
