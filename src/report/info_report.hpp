#pragma once

#include "level_format/level_file.hpp"
#include "physics/player.hpp"

namespace tilec {

// What `tilec info` describes.
struct MapInfo {
    std::string path;  // As the user would name it.
    const Map& map;
    const Level& level;
    const Provenance& provenance;
    Player player;
    std::vector<SectionSize> sections;

    std::size_t level_bytes() const {
        std::size_t total = 0;
        for (const SectionSize& section : sections) total += section.bytes;
        return total;
    }
};

std::string info_as_text(const MapInfo& info);
// One entry of the report's `files`.
std::string info_as_json(const MapInfo& info);

}  // namespace tilec
