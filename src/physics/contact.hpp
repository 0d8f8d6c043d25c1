#pragma once

#include "physics/probe.hpp"
#include "physics/world.hpp"

// The phases of a frame in which the body meets the world. They are inline because both searches live in them.
namespace tilec {

// What the body feels before it moves.
struct Footing {
    bool buried = false;  // Inside a solid; no real body ever is.
    bool grounded = false, on_ramp = false;
    bool wall_left = false, wall_right = false;
    bool on_ladder = false, ladder_below = false;

    friend constexpr bool operator==(const Footing&, const Footing&) = default;
};

inline Box top_edge(const Piece& piece) {
    return {piece.box.left, piece.box.top, piece.box.right, piece.box.top + 1};
}

inline Footing feel(const World& world, Pieces near, const Body& body, Probe& probe) {
    const Player& player = world.player;
    const Box box = world.box_of(body), strip{box.left, box.bottom, box.right, box.bottom + player.pixel};
    Footing footing;
    const auto stand_on = [&](const Piece& piece, const Box& surface) {
        if (piece.top == Piece::Top::flat) {
            footing.grounded = footing.grounded || probe.overlaps(strip, surface);
        } else if (piece.top == Piece::Top::ramp && body.vy == 0 &&
                   probe.overlaps({box.left, box.bottom, box.right, box.bottom + 1}, top_edge(piece))) {
            // Only once it has landed: the strips over a slope's stairs would cut every flight that passes to shreds.
            footing.grounded = footing.on_ramp = true;
        }
    };
    for (const Piece& piece : near) {
        if (piece.kind == Piece::Kind::solid) {
            if (probe.overlaps(box, piece.box)) return {.buried = true};
            stand_on(piece, piece.box);
            if (!player.wall_jump || piece.is_map_edge) continue;
            footing.wall_left = footing.wall_left ||
                                probe.overlaps({box.left - player.pixel, box.top, box.left, box.bottom}, piece.box);
            footing.wall_right = footing.wall_right ||
                                 probe.overlaps({box.right, box.top, box.right + player.pixel, box.bottom}, piece.box);
        } else if (piece.kind == Piece::Kind::platform && body.vy >= 0) {
            stand_on(piece, top_edge(piece));
        } else if (piece.kind == Piece::Kind::ladder) {
            footing.on_ladder = footing.on_ladder || probe.overlaps(box, piece.box);
            footing.ladder_below = footing.ladder_below || probe.overlaps(strip.moved(0, player.climb), piece.box);
        }
    }
    return footing;
}

// Moves by `dx`, stopping flush against the first solid in the way. Returns whether one stopped it.
inline bool slide(const World& world, Pieces near, Body& body, Length dx, Probe& probe) {
    const Box box = world.box_of(body);
    const Box way = dx > 0 ? Box{box.right, box.top, box.right + dx, box.bottom}
                           : Box{box.left + dx, box.top, box.left, box.bottom};
    const Length aim = body.x + dx;
    Length x = aim;
    for (const Piece& piece : dx == 0 ? Pieces{} : near)
        if (piece.kind == Piece::Kind::solid && probe.overlaps(way, piece.box))
            x = dx > 0 ? std::min(x, piece.box.left - box.width()) : std::max(x, piece.box.right);
    body.x = x;
    return x != aim;
}

// Moves by `dy` likewise; unless the body passes `through` them, platforms stop it on the way down.
// Returns the piece that stopped it, if any.
inline const Piece* shift(const World& world, Pieces near, Body& body, Length dy, bool through, Probe& probe) {
    const Box box = world.box_of(body);
    const Box way = dy > 0 ? Box{box.left, box.bottom, box.right, box.bottom + dy}
                           : Box{box.left, box.top + dy, box.right, box.top};
    const Piece* stop = nullptr;
    for (const Piece& piece : dy == 0 ? Pieces{} : near) {
        const bool is_solid = piece.kind == Piece::Kind::solid;
        if (!is_solid && (piece.kind != Piece::Kind::platform || dy < 0 || through)) continue;
        // Of two floors at one height the better footing counts, so that the order of the pieces does not matter.
        const auto nearness = [&](const Piece& each) {
            return std::pair{dy > 0 ? each.box.top : -each.box.bottom, each.top};
        };
        if ((!stop || nearness(piece) < nearness(*stop)) && probe.overlaps(way, is_solid ? piece.box : top_edge(piece)))
            stop = &piece;
    }
    body.y = !stop ? body.y + dy : dy > 0 ? stop->box.top - box.height() : stop->box.bottom;
    return stop;
}

// Raises a walking body onto the highest stair that it could meet in this frame. Returns whether there is one.
inline bool step_up(const World& world, Pieces near, Body& body, int direction, bool on_ramp, Probe& probe) {
    const Player& player = world.player;
    const Box box = world.box_of(body);
    const Box ahead = direction > 0 ? Box{box.right, box.bottom - player.lift, box.right + player.run, box.bottom}
                                    : Box{box.left - player.run, box.bottom - player.lift, box.left, box.bottom};
    Length stair = endless;
    for (const Piece& piece : direction == 0 ? Pieces{} : near) {
        const bool is_stair = piece.top == Piece::Top::ramp || (on_ramp && piece.top == Piece::Top::flat);
        if (piece.kind <= Piece::Kind::platform && is_stair && probe.overlaps(ahead, top_edge(piece)))
            stair = std::min(stair, piece.box.top);
    }
    if (stair == endless) return false;
    Length y = stair - player.height;
    for (const Piece& piece : near)
        if (piece.kind == Piece::Kind::solid && piece.box.bottom > y &&
            probe.overlaps({box.left, box.top - player.lift, box.right, box.top}, piece.box))
            y = piece.box.bottom;
    body.y = y;
    return true;
}

// Keeps a walking body on the ground as it goes down a ramp, or after step_up. Returns whether it found ground.
inline bool step_down(const World& world, Pieces near, Body& body, bool from_ramp, bool through, Probe& probe) {
    Body lowered = body;
    const Piece* floor = shift(world, near, lowered, 2 * world.player.lift, through, probe);
    if (!floor || !(from_ramp || floor->top == Piece::Top::ramp)) return false;
    body.y = lowered.y;
    return true;
}

// What the body overlaps at the end of a frame, but for goals and coins, which do not change its way.
struct Touch {
    static constexpr std::uint32_t no_teleport = ~std::uint32_t{0};

    bool dead = false, off_the_map = false, in_teleport = false;
    std::uint32_t teleport = no_teleport;
    Length spring = 0;
    std::uint64_t gate_keys = 0;
};

inline Touch touch(const World& world, Pieces near, const Body& body, Probe& probe) {
    const Box box = world.box_of(body);
    Touch touch;
    for (const Piece& piece : near) {
        using enum Piece::Kind;
        if (piece.kind < hazard || piece.kind == goal || piece.kind == coin || !probe.overlaps(box, piece.box))
            continue;
        if (piece.kind <= abyss) return {.dead = true, .off_the_map = piece.kind == abyss};
        if (piece.kind == spring) touch.spring = std::max(touch.spring, world.springs[piece.index]);
        if (piece.kind == key) touch.gate_keys |= std::uint64_t{1} << piece.index;
        if (piece.kind != teleport) continue;
        const World::Destination& to = world.destinations[piece.index];
        touch.in_teleport = true;
        if (!body.arriving && !to.blocked && (to.needs & ~body.gate_keys) == 0)
            touch.teleport = std::min(touch.teleport, piece.index);
    }
    return touch;
}

}  // namespace tilec
