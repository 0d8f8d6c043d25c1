#pragma once

#include "diff/change.hpp"
#include "diff/pairing.hpp"
#include "map/map.hpp"

#include <array>

namespace tilec {

// The two maps that are compared, by Version.
struct Versions {
    std::array<const Map*, 2> maps;
    std::array<Path, 2> folders;
};

// A tile with its flips, the same in both maps whatever gids they give it. Zero is no tile.
using TileKey = std::uint64_t;

// Pairs the tilesets of two maps, and so gives their tiles one numbering.
class TileNames {
public:
    explicit TileNames(const Versions& versions);

    const std::vector<Pairing<const Tileset*>::Pair>& tilesets() const { return pairs_; }

    TileKey key(Gid gid, Version version) const;
    // "cave #12, flipped horizontally"; empty for no tile.
    std::string name(TileKey key) const;

private:
    std::array<const Map*, 2> maps_;
    Pairing<const Tileset*> pairing_;
    std::vector<Pairing<const Tileset*>::Pair> pairs_;
    std::array<std::vector<TileKey>, 2> pair_numbers_;  // For each tileset of each map; from 1.
    std::vector<std::string> names_;                    // By pair number.
};

}  // namespace tilec
