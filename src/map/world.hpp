#pragma once

#include "base/finding.hpp"
#include "map/plane.hpp"

#include <string>
#include <vector>

namespace tilec {

// A .world file, with its patterns already matched against its folder.
struct MapWorld {
    struct Entry {
        std::string file;
        Rect bounds;  // In pixels; the size is 0 where the world does not state it.
        int line = 0;
    };

    std::string file;
    std::vector<Entry> maps;
    Findings problems;  // Entries and patterns that were skipped or look wrong.
};

}  // namespace tilec
