#pragma once

#include "level_format/document.hpp"

namespace tilec {

struct PackedValues {
    std::string strings, values;  // Those sections of a .tlvl.
    std::vector<Value> grids;     // In the order in which the cells section must hold them.
};

// The bytes depend on what the tree holds, and not on how it was built.
PackedValues pack_values(Value root);

}  // namespace tilec
