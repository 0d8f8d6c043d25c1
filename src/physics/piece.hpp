#pragma once

#include "physics/box.hpp"

#include <span>
#include <vector>

namespace tilec {

// The physics knows only upright boxes; slanted edges have become stairs.
struct Piece {
    enum class Kind : std::uint8_t {
        solid,
        platform,
        ladder,
        track,  // Where the top of a moving platform can be.
        hazard,
        abyss,  // Off the map.
        goal,
        coin,
        spring,
        teleport,
        key,
    };
    enum class Top : std::uint8_t { flat, ramp, steep };

    Box box;
    Kind kind = Kind::solid;
    Top top = Top::flat;
    bool is_map_edge = false;
    std::uint8_t gate = 0;    // For a gate: its key's number, from 1.
    std::uint32_t index = 0;  // Which goal, coin, spring, teleport, key or moving platform.
};

using Pieces = std::span<const Piece>;

// Finds the pieces near a box: a tree of bounding boxes, built once.
class PieceIndex {
public:
    PieceIndex() = default;
    explicit PieceIndex(std::vector<Piece> pieces);

    // Appends those that overlap `box`, but not gates whose key is among `gate_keys`.
    void find(const Box& box, std::uint64_t gate_keys, std::vector<Piece>& out) const;
    Pieces all() const { return pieces_; }

private:
    struct Node {
        Box box;
        std::uint32_t first = 0, count = 0;  // The pieces of a leaf; `count` is 0 in other nodes.
        std::uint32_t skip = 0;              // The next node that is not below this one.
    };

    void build(std::uint32_t first, std::uint32_t count);

    std::vector<Piece> pieces_;
    std::vector<Node> nodes_;
};

}  // namespace tilec
