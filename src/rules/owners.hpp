#pragma once

#include "rules/findings_log.hpp"

#include <functional>

namespace tilec {

// Something that has a class and properties: the map, a layer, an object, a tileset or a tile.
struct Owner {
    const std::string& file;
    int line;
    Use use;
    std::string_view class_name;
    const Properties& properties;
    const Layer* layer = nullptr;
    const Object* object = nullptr;

    Culprit culprit() const { return object ? Culprit{layer, *object} : Culprit{layer, &properties}; }
    // Where a property was written; for one that is inherited, where its owner is.
    Location at(const Property& property) const {
        return {file, property.origin == Origin::own && property.line > 0 ? property.line : line};
    }
};

void for_each_owner(const Map& map, const std::function<void(const Owner&)>& visit);

// Calls `visit` for each property that is no class or list, and for those inside the ones that are.
template <class Visit>
void for_each_value(const Properties& properties, Visit&& visit) {
    for (const Property& property : properties) {
        if (const auto* parts = std::get_if<Properties>(&property.value)) for_each_value(*parts, visit);
        else visit(property);
    }
}

}  // namespace tilec
