#pragma once

#include "physics/probe.hpp"
#include "physics/world.hpp"

// The phases of a frame in which the body meets the world. They are inline because the searches spend their time here.
namespace tilec {

// What the body feels before it moves.
struct Footing {
    const Piece* killer = nullptr;  // It begins the frame in this.
    bool buried = false;            // Inside a solid; no real body ever is.
    bool grounded = false, on_ramp = false;
    bool wall_left = false, wall_right = false;
    bool on_ladder = false, ladder_below = false, in_water = false;
    bool near_platform = false;  // If not, dropping through platforms makes no difference.
    bool low_ceiling = false;    // It crouches, and has no room to stand.
    bool must_turn = false;      // A turning wall is right ahead.
    bool in_zone = false;
    const Player* player = nullptr;  // The numbers that hold where it is.
    Offset push;

    friend constexpr bool operator==(const Footing&, const Footing&) = default;
};

// Pushes add up. Of the zones that change the player's numbers, the last one counts.
inline void feel_zones(const World& world, ZoneSet zones, bool flipped, Footing& footing) {
    for (; zones != 0; zones &= zones - 1) {
        const World::ZoneRules& zone = world.zones[static_cast<std::size_t>(std::countr_zero(zones))];
        footing.in_zone = true;
        footing.push = {footing.push.x + zone.push.x, footing.push.y + (flipped ? -zone.push.y : zone.push.y)};
        if (!zone.player) continue;
        footing.player = &*zone.player;
        footing.in_water = zone.is_water;
    }
}

inline Footing feel(const World& world, Pieces near, const Body& body, Probe& probe) {
    const Player& player = world.player;
    const Box box = world.box_of(body), strip{box.left, box.bottom, box.right, box.bottom + player.pixel};
    const auto beside = [&](int side) {
        return side < 0 ? Box{box.left - player.pixel, box.top, box.left, box.bottom}
                        : Box{box.right, box.top, box.right + player.pixel, box.bottom};
    };
    Footing footing{.player = &player};
    ZoneSet zones = 0;
    const auto sense = [&](bool& flag, const Box& part, const Box& piece) {
        flag = flag || probe.overlaps(part, piece);
    };
    const auto stand_on = [&](const Piece& piece, const Box& surface) {
        if (piece.surface == Surface::flat) {
            sense(footing.grounded, strip, surface);
        } else if (piece.surface == Surface::ramp && body.vy == 0 &&
                   probe.overlaps({box.left, box.bottom, box.right, box.bottom + 1}, piece.top_edge())) {
            // A body counts as grounded on a ramp only at rest. Testing in flight would split each body set at every
            // stair.
            footing.grounded = footing.on_ramp = true;
        }
    };
    for (const Piece& piece : near) {
        if (piece.is_solid()) {
            if (probe.overlaps(box, piece.box))
                return piece.is_mover ? Footing{.killer = &piece} : Footing{.buried = true};
            if (!piece.is_mover) stand_on(piece, piece.box);
            if (body.crouching) sense(footing.low_ceiling, {box.left, body.y, box.right, box.top}, piece.box);
            if (!world.abilities.uses_walls || piece.is_map_edge) continue;
            sense(footing.wall_left, beside(-1), piece.box);
            sense(footing.wall_right, beside(1), piece.box);
            continue;
        }
        switch (piece.effect()) {
        case Effect::none:
            footing.near_platform = true;
            if (body.vy >= 0) stand_on(piece, piece.top_edge());
            break;
        case Effect::kill:
            if (probe.overlaps(box, piece.box)) return {.killer = &piece};
            break;
        case Effect::climb:
            sense(footing.on_ladder, box, piece.box);
            sense(footing.ladder_below, strip.moved(0, player.climb), piece.box);
            break;
        case Effect::move: footing.near_platform = true; break;
        case Effect::alter:
            if (const ZoneSet zone = ZoneSet{1} << piece.index; (zones & zone) == 0 && probe.overlaps(box, piece.box))
                zones |= zone;
            break;
        case Effect::turn: sense(footing.must_turn, beside(body.facing()), piece.box); break;
        case Effect::win:
        case Effect::collect:
        case Effect::bounce:
        case Effect::teleport:
        case Effect::unlock: break;  // These act when the frame ends.
        }
    }
    feel_zones(world, zones, body.flipped, footing);
    return footing;
}

// Of several pieces that the body meets at once, the one with the lowest rank counts. So the order of the pieces does
// not matter, and a hazard that lies behind a solid's face is not met.
constexpr int rank_of(const Piece& piece) {
    if (piece.kills()) return 3;
    return piece.surface == Surface::flat ? 0 : piece.surface == Surface::ramp ? 1 : 2;
}

// A real move is diagonal, so where the two straight moves of a frame enter a hazard from its side and leave by its top
// or bottom, the body has only passed its corner. The stairs of a slanted edge have no real corners.
constexpr bool has_open_corners(const Piece& piece) {
    return piece.kills() && piece.surface == Surface::flat;
}

// Moves by `dx`, as far as the first piece that stops the body or kills it. Returns that piece.
inline const Piece* move_x(const World& world, Pieces near, Body& body, Length dx, Probe& probe) {
    const Box box = world.box_of(body);
    const Box way = box.united(box.moved(dx, 0));
    const Length sign = dx > 0 ? 1 : -1;
    const Piece* first = nullptr;
    Length x = body.x + dx;
    for (const Piece& piece : dx == 0 ? Pieces{} : near) {
        if ((!piece.is_solid() && !piece.kills()) || !probe.overlaps(way, piece.box)) continue;
        const Box inside = world.touching(piece.box);
        const Length before = dx > 0 ? inside.left - 1 : inside.right,
                     far_side = dx > 0 ? inside.right - 1 : inside.left;
        const Length limit = has_open_corners(piece) ? far_side : before;
        if (sign * limit < sign * x || (first && limit == x && rank_of(piece) < rank_of(*first))) {
            first = &piece;
            x = limit;
        }
    }
    body.x = x;
    return first;
}

// The first such piece on the way up or down. Unless the body passes `through` them, platforms count on the way down.
inline const Piece* first_in_way_y(const World& world, Pieces near, const Body& body, Length dy, bool through,
                                   Probe& probe) {
    const Box box = world.box_of(body);
    const Box way = dy > 0 ? Box{box.left, box.bottom, box.right, box.bottom + dy}
                           : Box{box.left, box.top + dy, box.right, box.top};
    const auto order = [&](const Piece& piece) {
        return std::pair{dy > 0 ? piece.box.top : -piece.box.bottom, rank_of(piece)};
    };
    const Piece* first = nullptr;
    for (const Piece& piece : dy == 0 ? Pieces{} : near) {
        if (!piece.is_solid() && !piece.kills() && (!piece.is_floor() || dy < 0 || through)) continue;
        // Only the side that faces the body counts, so it can leave a platform or a hazard's corner that it is in.
        const Box face = dy > 0 ? piece.top_edge() : piece.bottom_edge();
        const bool is_whole = piece.is_solid() || (piece.kills() && !has_open_corners(piece));
        if ((!first || order(piece) < order(*first)) && probe.overlaps(way, is_whole ? piece.box : face))
            first = &piece;
    }
    return first;
}

// As move_x.
inline const Piece* move_y(const World& world, Pieces near, Body& body, Length dy, bool through, Probe& probe) {
    const Piece* first = first_in_way_y(world, near, body, dy, through, probe);
    if (first)
        probe.put_at(body, dy > 0 ? first->box.top - world.player.height : first->box.bottom - world.head_of(body));
    else body.y += dy;
    return first;
}

// One frame of walking, near a slope.
struct Walk {
    int direction = 0;
    Length stride = 0;  // How far ahead it looks.
    bool on_ramp = false, through = false;
};

// The top of the highest stair that a walking body can climb to in this frame. Each stair on the way must begin at
// most a small step above the one before, so that a wall beside a slope stays a wall.
inline std::optional<Length> highest_stair(const World& world, Pieces near, const Body& body, const Walk& walk,
                                           Probe& probe) {
    const Box box = world.box_of(body);
    const Length top = box.bottom - world.player.lift(walk.stride);
    const Box ahead = walk.direction > 0 ? Box{box.right, top, box.right + walk.stride, box.bottom}
                                         : Box{box.left - walk.stride, top, box.left, box.bottom};
    std::optional<Length> feet;
    const auto climb = [&](Surface surface) {
        const std::optional<Length> from = feet;
        for (const Piece& piece : near) {
            if (!piece.is_floor() || piece.is_mover || piece.surface != surface) continue;
            const Length lowest_feet = piece.box.top + piece.rise + world.player.stair;
            if (piece.box.top < feet.value_or(endless) && probe.overlaps(ahead, piece.top_edge()) &&
                (from ? *from <= lowest_feet : probe.above(box.bottom, lowest_feet + 1)))
                feet = piece.box.top;
        }
        return feet != from;
    };
    while (climb(Surface::ramp)) continue;
    if (walk.on_ramp || feet) climb(Surface::flat);
    return feet;
}

struct StepUp {
    bool rose = false;
    bool is_obstructed = false;  // A mover is in the way, so the body stays where it is.
    const Piece* killer = nullptr;
};

// Raises a walking body onto that stair, or until it meets a ceiling.
inline StepUp step_up(const World& world, Pieces near, Body& body, const Walk& walk, Probe& probe) {
    const auto stair = walk.direction == 0 ? std::nullopt : highest_stair(world, near, body, walk, probe);
    if (!stair) return {};
    const Length y = *stair - world.player.height, head = world.head_of(body);
    const Piece* ceiling = first_in_way_y(world, near, body, -world.player.lift(walk.stride), false, probe);
    if (ceiling && ceiling->box.bottom - head <= y) ceiling = nullptr;
    if (ceiling && ceiling->kills()) return {.killer = ceiling};
    if (ceiling && ceiling->is_mover) return {.is_obstructed = true};
    probe.put_at(body, ceiling ? ceiling->box.bottom - head : y);
    return {.rose = true};
}

// Keeps a walking body on the ground as it goes down a ramp, or after step_up. Returns whether it found ground.
inline bool step_down(const World& world, Pieces near, Body& body, const Walk& walk, bool rose, Probe& probe) {
    const Length depth = 2 * world.player.lift(walk.stride);
    const Piece* floor = first_in_way_y(world, near, body, depth, walk.through, probe);
    if (!floor || floor->kills()) return false;
    // A mover that lies on a ramp is stepped onto as the ramp would be.
    const Box box = world.box_of(body), way{box.left, box.bottom, box.right, box.bottom + depth};
    const auto is_ramp_in_way = [&](const Piece& piece) {
        return piece.is_floor() && piece.surface == Surface::ramp && probe.overlaps(way, piece.top_edge());
    };
    if (!rose && !walk.on_ramp &&
        !(floor->is_mover ? std::ranges::any_of(near, is_ramp_in_way) : floor->surface == Surface::ramp))
        return false;
    probe.put_at(body, floor->box.top - world.player.height);
    return true;
}

// What the body overlaps at the end of a frame, but for coins, which do not change its way.
struct Touch {
    const Piece* killer = nullptr;
    bool at_goal = false, in_teleport = false;
    std::optional<std::uint32_t> teleport;
    Length spring = 0;
    KeySet new_keys = 0;

    friend constexpr bool operator==(const Touch&, const Touch&) = default;
};

inline Touch touch(const World& world, Pieces near, const Body& body, Probe& probe) {
    const Box box = world.box_of(body);
    Touch touch;
    for (const Piece& piece : near) {
        const auto overlaps = [&] { return probe.overlaps(box, piece.box); };
        switch (piece.effect()) {
        case Effect::none:
        case Effect::climb:
        case Effect::move:
        case Effect::alter:
        case Effect::turn:
        case Effect::collect: break;
        case Effect::kill:
            if (overlaps()) return {.killer = &piece};
            break;
        case Effect::win: touch.at_goal = touch.at_goal || overlaps(); break;
        case Effect::bounce:
            if (overlaps()) touch.spring = std::max(touch.spring, world.springs[piece.index]);
            break;
        case Effect::unlock:
            if ((body.keys & key_bit(piece.index)) == 0 && overlaps()) touch.new_keys |= key_bit(piece.index);
            break;
        case Effect::teleport:
            if (!overlaps()) break;
            touch.in_teleport = true;
            if (const World::Destination& to = world.destinations[piece.index];
                !body.arriving && !to.blocked && (to.needs & ~body.keys) == 0)
                touch.teleport = std::min(touch.teleport.value_or(piece.index), piece.index);
            break;
        }
    }
    return touch;
}

}  // namespace tilec
