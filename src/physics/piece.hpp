#pragma once

#include "physics/body.hpp"

#include <span>
#include <vector>

namespace tilec {

enum class PieceKind : std::uint8_t {
    solid,
    platform,
    ladder,
    track,  // Where a mover can be.
    zone,
    turning_wall,
    hazard,
    outside,  // Off the map.
    goal,
    coin,
    spring,
    teleport,
    key,
};

// Where a piece stops a body.
enum class Barrier : std::uint8_t { none, top, all_sides };

// What a piece does to a body that overlaps it. The frame and each bound switch over this with no default, so that a
// new effect does not compile until all of them handle it.
enum class Effect : std::uint8_t { none, climb, move, alter, turn, kill, win, collect, bounce, teleport, unlock };

struct Behaviour {
    Barrier barrier = Barrier::none;
    Effect effect = Effect::none;
};

// The one table of what each kind of piece does.
constexpr Behaviour behaviour_of(PieceKind kind) {
    switch (kind) {
    case PieceKind::solid: return {.barrier = Barrier::all_sides};
    case PieceKind::platform: return {.barrier = Barrier::top};
    case PieceKind::ladder: return {.effect = Effect::climb};
    case PieceKind::track: return {.effect = Effect::move};
    case PieceKind::zone: return {.effect = Effect::alter};
    case PieceKind::turning_wall: return {.effect = Effect::turn};
    case PieceKind::hazard:
    case PieceKind::outside: return {.effect = Effect::kill};
    case PieceKind::goal: return {.effect = Effect::win};
    case PieceKind::coin: return {.effect = Effect::collect};
    case PieceKind::spring: return {.effect = Effect::bounce};
    case PieceKind::teleport: return {.effect = Effect::teleport};
    case PieceKind::key: return {.effect = Effect::unlock};
    }
    return {};
}

// The same, by kind, which is quicker in the searches' inner loops.
inline constexpr auto behaviours = [] {
    std::array<Behaviour, 32> all{};
    for (std::size_t kind = 0; kind < all.size(); ++kind) all[kind] = behaviour_of(static_cast<PieceKind>(kind));
    return all;
}();

enum class Surface : std::uint8_t { flat, ramp, steep };

// The physics knows only upright boxes; slanted edges have become stairs.
struct Piece {
    Box box;
    PieceKind kind = PieceKind::solid;
    Surface surface = Surface::flat;  // Of its top.
    bool is_map_edge = false;
    bool is_mover = false;    // Made for one frame. A body stands on it only by being carried.
    std::uint8_t gate = 0;    // For a gate: its key's number, from 1.
    std::uint32_t index = 0;  // Which goal, coin, spring, teleport, key, zone or mover.
    std::int32_t rise = 0;    // For a stair: how far its slanted edge climbs.

    constexpr Barrier barrier() const { return behaviours[static_cast<std::size_t>(kind)].barrier; }
    constexpr Effect effect() const { return behaviours[static_cast<std::size_t>(kind)].effect; }
    constexpr bool is_solid() const { return barrier() == Barrier::all_sides; }
    constexpr bool is_floor() const { return barrier() != Barrier::none; }
    constexpr bool kills() const { return effect() == Effect::kill; }
    constexpr KeySet opened_by() const { return gate == 0 ? 0 : key_bit(gate - 1U); }
    constexpr Box top_edge() const { return {box.left, box.top, box.right, box.top + 1}; }
    constexpr Box bottom_edge() const { return {box.left, box.bottom - 1, box.right, box.bottom}; }
};

using Pieces = std::span<const Piece>;

// Finds the pieces near a box: a tree of bounding boxes, built once.
class PieceIndex {
public:
    PieceIndex() = default;
    explicit PieceIndex(std::vector<Piece> pieces);

    // Visits those that overlap `box`, but not the gates that `keys` open.
    template <class Visit>
    void for_each(const Box& box, KeySet keys, Visit&& visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!node.box.overlaps(box)) {
                at = node.skip;
                continue;
            }
            for (const Piece& piece : all().subspan(node.first, node.count))
                if (piece.box.overlaps(box) && (piece.opened_by() & keys) == 0) visit(piece);
            ++at;
        }
    }

    // The same, into a list that it clears first.
    void find(const Box& box, KeySet keys, std::vector<Piece>& found) const;
    std::vector<Piece> find(const Box& box, KeySet keys = 0) const;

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
