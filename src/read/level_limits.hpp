#pragma once

#include <tlvl.hpp>

namespace tilec {

// A .tlvl can repeat any value in one bit, so a small file could stand for a tree without end. This throws a Failure
// if the tree is past a limit, before memory is taken for what it stands for, or if one format could hold
// it and the other not.
void require_within_limits(tlvl::Value root);

}  // namespace tilec
