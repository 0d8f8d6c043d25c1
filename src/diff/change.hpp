#pragma once

#include "base/names.hpp"
#include "map/plane.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tilec {

// Values are text for people. One side is empty if the field is only on the other.
struct FieldChange {
    std::string field, before, after;

    friend bool operator==(const FieldChange&, const FieldChange&) = default;
};

// Changed cells of one layer that touch, at an edge or a corner.
struct CellChange {
    CellRect bounds;
    std::int64_t painted = 0, erased = 0, replaced = 0;

    friend bool operator==(const CellChange&, const CellChange&) = default;
};

struct Change {
    enum class Kind : std::uint8_t { added, removed, changed };
    enum class Subject : std::uint8_t { map, tileset, tile, layer, cells, object };

    Kind kind = Kind::changed;
    Subject subject = Subject::map;
    std::string name;  // "layer 'world/ground'", "object 7 'door'".
    int line = 0;      // In the later file; in the earlier one for what was removed.
    std::vector<FieldChange> fields;
    std::optional<CellChange> cells;
};
template <>
inline constexpr auto names_of<Change::Kind> = spellings("added", "removed", "changed");
template <>
inline constexpr auto names_of<Change::Subject> = spellings("map", "tileset", "tile", "layer", "cells", "object");

}  // namespace tilec
