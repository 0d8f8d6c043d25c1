#include "physics/frame.hpp"

#include "physics/steer.hpp"

#include <tuple>

namespace tilec {
namespace {

bool is_over(const Box& body, const Box& platform) {
    return body.left < platform.right && platform.left < body.right;
}

// Advances the moving platforms, and with them a body that stands on one or that one rises through.
// Returns whether the body is riding.
bool carry(const World& world, Pieces near, Body& body) {
    if (world.carriers.empty()) return false;
    const std::int32_t before = body.time;
    body.time = (body.time + 1) % world.period;
    if (body.climbing) return false;

    const Box box = world.box_of(body);
    std::optional<std::tuple<Length, std::uint32_t, Length>> best;  // The new top, which platform, and its move across.
    for (const Piece& piece : near) {
        if (piece.kind != Piece::Kind::track) continue;
        const Box from = world.carriers[piece.index].at(before), to = world.carriers[piece.index].at(body.time);
        const bool stands = body.vy >= 0 && from.top < box.bottom + world.player.pixel;
        const bool is_scooped = to.top < box.bottom + std::min<Length>(body.vy, 0);
        const std::tuple candidate{to.top, piece.index, to.left - from.left};
        if (is_over(box, from) && from.top >= box.bottom && (stands || is_scooped))
            best = std::min(best.value_or(candidate), candidate);
    }
    if (!best) return false;
    Probe probe;
    slide(world, near, body, std::get<2>(*best), probe);
    shift(world, near, body, std::get<0>(*best) - box.bottom, false, probe);
    stop(world.player, body, true);
    return true;
}

// How far the body can fall before a moving platform stops it.
Length room_above_carriers(const World& world, Pieces near, const Body& body) {
    const Box box = world.box_of(body);
    Length room = endless;
    for (const Piece& piece : world.carriers.empty() ? Pieces{} : near) {
        if (piece.kind != Piece::Kind::track) continue;
        const Box platform = world.carriers[piece.index].at(body.time);
        if (is_over(box, platform) && platform.top >= box.bottom) room = std::min(room, platform.top - box.bottom);
    }
    return room;
}

Footing begin_frame(const World& world, Pieces near, Body& body) {
    Probe probe;
    const bool riding = carry(world, near, body);
    Footing footing = feel(world, near, body, probe);
    footing.grounded = footing.grounded || riding;
    return footing;
}

void move_side_on(const World& world, Pieces near, Body& body, Keys keys) {
    const Player& player = world.player;
    Probe probe;
    const Footing footing = begin_frame(world, near, body);
    const Intent intent = steer_vertically(player, body, keys, footing);
    const Length dx = steer_across(player, body.vx, axis(keys, key::left, key::right), intent);

    const bool follows_slopes = world.has_ramps && intent.walking;
    const bool stepped = follows_slopes && step_up(world, near, body, (dx > 0) - (dx < 0), footing.on_ramp, probe);
    body.vx = slide(world, near, body, dx, probe) || !player.has_momentum ? 0 : dx;
    if (follows_slopes) step_down(world, near, body, stepped || footing.on_ramp, intent.through, probe);

    const Length dy = intent.through ? body.vy : std::min(body.vy, room_above_carriers(world, near, body));
    if (const Piece* piece = shift(world, near, body, dy, intent.through, probe))
        stop(player, body, dy > 0 && piece->top != Piece::Top::steep);
    else if (dy != body.vy) stop(player, body, true);
}

void move_top_down(const World& world, Pieces near, Body& body, Keys keys) {
    Probe probe;
    slide(world, near, body, axis(keys, key::left, key::right) * world.player.run, probe);
    shift(world, near, body, axis(keys, key::up, key::down) * world.player.run, true, probe);
}

}  // namespace

Fate Stepper::step(Body& body, Keys keys) {
    const Pieces near = surroundings_.around(world_.box_of(body), body.gate_keys);
    if (world_.top_down) move_top_down(world_, near, body, keys);
    else move_side_on(world_, near, body, keys);

    Probe probe;
    coins_.clear();
    const Touch touched = touch(world_, near, body, probe);
    if (touched.dead) return touched.off_the_map ? Fate::off_the_map : Fate::hurt;
    Fate fate = Fate::alive;
    for (const Piece& piece : near) {
        if (piece.kind == Piece::Kind::goal && piece.box.overlaps(world_.box_of(body))) fate = Fate::at_goal;
        if (piece.kind == Piece::Kind::coin && piece.box.overlaps(world_.box_of(body))) coins_.push_back(piece.index);
    }
    react(world_, body, touched);
    return fate;
}

std::span<const Keys> Stepper::choices(const Body& body) {
    using namespace key;
    choices_.clear();
    const auto add = [&](Keys vertical) {
        for (const Keys across : {none, left, right}) choices_.push_back(vertical | across);
    };
    if (world_.top_down) {
        for (const Keys vertical : {up, down, none}) add(vertical);
        return choices_;
    }
    Body carried = body;
    const Footing footing = begin_frame(world_, surroundings_.around(world_.box_of(body), body.gate_keys), carried);
    constexpr std::array<Keys, 6> verticals{none, jump, up, down, up | jump, down | jump};
    std::array<std::pair<Body, Intent>, verticals.size()> results;
    const std::size_t count = world_.has_ladders || world_.player.drop_through ? verticals.size() : 2;
    for (std::size_t i = 0; i < count; ++i) {
        results[i].first = carried;
        results[i].second = steer_vertically(world_.player, results[i].first, verticals[i], footing);
        if (std::find(results.begin(), results.begin() + i, results[i]) == results.begin() + i) add(verticals[i]);
    }
    return choices_;
}

}  // namespace tilec
