#pragma once

#include "physics/mover.hpp"
#include "physics/player.hpp"
#include "physics/view.hpp"

#include <variant>

namespace tilec {

// Seen from the side, with gravity.
struct Platformer {
    bool has_ramps = false;
};

// Seen from above.
struct TopDown {};

using Movement = std::variant<Platformer, TopDown>;

// One bit for each zone.
using ZoneSet = std::uint64_t;

// A level and its player, as the physics sees them. build_world.hpp makes one.
// A "position" is a place of the top-left corner of the standing body.
struct World {
    struct Destination {
        Length x = 0, y = 0;
        KeySet needs = 0;      // The keys of the gates that stand there.
        bool blocked = false;  // Something else solid stands there.
    };

    struct ZoneRules {
        std::optional<Player> player;  // If its numbers differ there.
        Offset push;
        bool is_water = false;
    };

    // What holds for the player and for all the zones together.
    struct Abilities {
        Buttons edge_buttons = button::none;  // Those that act only when they are newly pressed.
        bool uses_walls = false, keeps_speed = false, flips = false;
        Length slowest_run = 0;
    };

    Player player;
    Movement movement;
    bool markers_are_ground = false;  // As on isometric maps: the body is in the middle of one, not on its bottom edge.
    Box bounds;
    Length tile = 0;  // The height of a cell.

    PieceIndex pieces;
    PieceIndex goal_pieces;               // Those among them that are goals.
    std::vector<Box> goals, coins, keys;  // The box around each.
    std::size_t plain_coins = 0;          // The coins after these are things that every goal waits for.
    std::vector<Length> springs;          // The speed of each.
    std::vector<Destination> destinations;
    std::vector<ZoneRules> zones;
    Abilities abilities;
    std::vector<Mover> movers;
    std::int32_t period = 1;  // The frames after which all movers are back where they began.

    // No frame looks or moves further than this from the body.
    Length reach_x = 0, reach_y = 0;

    bool has_gravity() const { return std::holds_alternative<Platformer>(movement); }

    // A goal waits for this coin and all after it.
    std::size_t first_needed_coin(bool needs_plain_coins) const { return needs_plain_coins ? 0 : plain_coins; }

    // From the position down to the head. Crouching leaves the feet where they are.
    Length head_of(const Body& body) const { return body.crouching ? player.crouch_depth : 0; }
    Box box_of(const Body& body) const {
        return {body.x, body.y + head_of(body), body.x + player.width, body.y + player.height};
    }

    // The positions at which the body overlaps `box`; with a `head`, the crouching body.
    Box touching(const Box& box, Length head = 0) const {
        return {box.left - player.width + 1, box.top - player.height + 1, box.right, box.bottom - head};
    }

    // All that it covers from `positions`.
    Box covered(const Box& positions, Length head = 0) const {
        return {positions.left, positions.top + head, positions.right + player.width - 1,
                positions.bottom + player.height - 1};
    }

    // The pieces in `box` that are there for this body. The box and the pieces are in the body's view.
    void find_for(const Body& body, const Box& box, std::vector<Piece>& found) const {
        pieces.find(in_view(box, body.flipped), body.keys, found);
        if (body.flipped)
            for (Piece& piece : found) piece = in_view(piece, true);
    }

    // What a mover is in the frame that ends at `time`. `track` is a piece of its track, in the view of the body.
    Piece present_piece(const Piece& track, std::int64_t time, bool flipped) const;
};

// The pieces around a moving body, looked up again only when it leaves the part of the world that they cover.
class Surroundings {
public:
    explicit Surroundings(const World& world) : world_{world} {}

    // At least all that a frame can meet from anywhere in `box`. It stays valid until the next call.
    Pieces around(const Box& box, const Body& body) {
        const Box needed = box.grown(world_.reach_x, world_.reach_y);
        if (body.keys != keys_ || body.flipped != flipped_ || !covered_.contains(needed)) {
            covered_ = needed.grown(world_.tile, world_.tile);
            keys_ = body.keys;
            flipped_ = body.flipped;
            world_.find_for(body, covered_, pieces_);
        }
        return pieces_;
    }

    std::size_t size() const { return pieces_.size(); }

private:
    const World& world_;
    Box covered_;
    KeySet keys_ = 0;
    bool flipped_ = false;
    std::vector<Piece> pieces_;
};

}  // namespace tilec
