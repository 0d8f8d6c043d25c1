#include "map/project.hpp"

#include <algorithm>

namespace tilec {

const ClassType* Project::find_class(std::string_view name, Use use) const {
    if (name.empty()) return nullptr;
    const auto found = std::ranges::find_if(
        classes, [&](const ClassType& type) { return type.name == name && std::ranges::count(type.uses, use) > 0; });
    return found == classes.end() ? nullptr : &*found;
}

const EnumType* Project::find_enum(std::string_view name) const {
    const auto found = std::ranges::find(enums, name, &EnumType::name);
    return found == enums.end() ? nullptr : &*found;
}

}  // namespace tilec
