#pragma once

#include "base/finding.hpp"
#include "map/property.hpp"

namespace tilec {

// What a class may be the class of.
enum class Use : std::uint8_t { property, map, layer, object, tile, tileset, wang_colour, wang_set, project };
template <>
inline constexpr auto names_of<Use> = spellings("property", "map", "layer", "object", "tile", "tileset", "wangcolor",
                                                "wangset", "project");

struct ClassType {
    std::string name;
    std::vector<Use> uses{Use::property};
    Properties members;  // With their defaults.
};

struct EnumType {
    std::string name;
    std::vector<std::string> values;
    bool stored_as_int = false, flags = false;
};

// The custom types of a .tiled-project or of objecttypes.xml.
struct Project {
    std::vector<std::string> files;  // Those it was read from.
    std::vector<ClassType> classes;
    std::vector<EnumType> enums;
    Findings problems;  // A broken project does not stop its maps from being read.

    const ClassType* find_class(std::string_view name, Use use) const;
    const EnumType* find_enum(std::string_view name) const;
};

}  // namespace tilec
