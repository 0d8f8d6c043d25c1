#pragma once

#include "physics/carrier.hpp"
#include "physics/piece.hpp"
#include "physics/player.hpp"

#include <variant>

namespace tilec {

// Seen from the side, with gravity.
struct Platformer {
    bool has_ramps = false;
};

// Seen from above.
struct TopDown {};

using Movement = std::variant<Platformer, TopDown>;

// A level and its player, as the physics sees them. build_world.hpp makes one.
// A "position" is a place of the body's top-left corner.
struct World {
    struct Destination {
        Length x = 0, y = 0;
        KeySet needs = 0;      // The keys of the gates that stand there.
        bool blocked = false;  // Something else solid stands there.
    };

    Player player;
    Movement movement;
    bool markers_are_ground = false;  // As on isometric maps: the body is in the middle of one, not on its bottom edge.
    Box bounds;
    Length tile = 0;  // The height of a cell.

    PieceIndex pieces;
    PieceIndex goal_pieces;               // Those among them that are goals.
    std::vector<Box> goals, coins, keys;  // The box around each.
    std::vector<Length> springs;          // The speed of each.
    std::vector<Destination> destinations;
    std::vector<Carrier> carriers;
    std::int32_t period = 1;  // The frames after which all moving platforms are back where they began.

    // No frame looks or moves further than this from the body.
    Length reach_x = 0, reach_y = 0;

    bool has_gravity() const { return std::holds_alternative<Platformer>(movement); }

    Box box_of(const Body& body) const { return {body.x, body.y, body.x + player.width, body.y + player.height}; }

    // The positions at which the body overlaps `box`.
    Box touching(const Box& box) const {
        return {box.left - player.width + 1, box.top - player.height + 1, box.right, box.bottom};
    }

    // All that the body covers from `positions`.
    Box covered(const Box& positions) const {
        return {positions.left, positions.top, positions.right + player.width - 1,
                positions.bottom + player.height - 1};
    }
};

// The pieces around a moving body, looked up again only when it leaves the part of the world that they cover.
class Surroundings {
public:
    explicit Surroundings(const World& world) : world_{world} {}

    // At least all that a frame can meet from anywhere in `box`. It stays valid until the next call.
    Pieces around(const Box& box, KeySet keys) {
        const Box needed = box.grown(world_.reach_x, world_.reach_y);
        if (keys != keys_ || !covered_.contains(needed)) {
            covered_ = needed.grown(world_.tile, world_.tile);
            keys_ = keys;
            world_.pieces.find(covered_, keys, pieces_);
        }
        return pieces_;
    }

    std::size_t size() const { return pieces_.size(); }

private:
    const World& world_;
    Box covered_;
    KeySet keys_ = 0;
    std::vector<Piece> pieces_;
};

}  // namespace tilec
