#pragma once

#include "physics/broken_blocks.hpp"
#include "physics/mover_rules.hpp"

namespace tilec {

// What the movers do to one real body in a frame. All boxes are in the body's view.
class MoverStep {
public:
    explicit MoverStep(const World& world) : world_{world} {}

    struct Result {
        bool is_riding = false;
        std::optional<Piece> killer;
    };

    // Advances the time, and carries or pushes the body.
    Result advance(Pieces near, Body& body);
    // After that: the pieces of `near` with the movers in their new places.
    Pieces present() const { return present_; }

    // How much of a fall of `dy` the body makes before it lands on a mover.
    Length room_to_fall(const Body& body, Length dy) const;
    // At the end of the frame.
    void break_blocks(Body& body, const Move& move);

    bool is_broken(const Body& body, std::uint32_t mover) const { return broken_.holds(body.broken, mover); }

private:
    Box box_at(const Piece& track, std::int64_t time, const Body& body) const {
        return in_view(world_.movers[track.index].patrol.at(time), body.flipped);
    }
    void carry(std::int32_t before, Body& body, Result& result) const;
    void push(std::int32_t before, const Box& start, Body& body, Result& result) const;
    void displace(Body& body, Offset by, Result& result) const;

    const World& world_;
    BrokenBlocks broken_;
    std::vector<Piece> present_, tracks_;
    Box start_;
};

}  // namespace tilec
