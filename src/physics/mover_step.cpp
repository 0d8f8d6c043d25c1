#include "physics/mover_step.hpp"

#include <tuple>

namespace tilec {

MoverStep::Result MoverStep::advance(Pieces near, Body& body) {
    const std::int32_t before = body.time;
    body.time = (body.time + 1) % world_.period;
    present_.clear();
    tracks_.clear();
    for (const Piece& piece : near) {
        if (piece.effect() == Effect::move && is_broken(body, piece.index)) continue;
        present_.push_back(piece);
        if (piece.effect() == Effect::move) tracks_.push_back(piece);
    }
    const auto add_present = [&](bool blocks) {
        for (const Piece& track : tracks_) {
            const Mover& mover = world_.movers[track.index];
            const bool is_block = mover.kind == PieceKind::solid && mover.patrol.is_still();
            if (is_block == blocks && mover.kind != PieceKind::platform && mover.is_on(body.time))
                present_.push_back(world_.present_piece(track, body.time, body.flipped));
        }
    };

    // Only what stands still is in the way of a body that is carried or pushed.
    add_present(true);
    Result result;
    const Box start = world_.box_of(body);
    if (world_.has_gravity() && !body.climbing) carry(before, body, result);
    push(before, start, body, result);
    add_present(false);
    start_ = world_.box_of(body);
    return result;
}

void MoverStep::carry(std::int32_t before, Body& body, Result& result) const {
    std::optional<std::tuple<Length, std::uint32_t, Length>> best;  // The new top, which mover, and its move across.
    for (const Piece& track : tracks_) {
        const Mover& mover = world_.movers[track.index];
        if (!mover.can_be_landed_on() || !mover.is_on(before)) continue;
        const Box from = box_at(track, before, body), to = box_at(track, body.time, body);
        const std::tuple candidate{to.top, track.index, to.left - from.left};
        const Length gap = boarding_gap(world_.player, body, to.top - from.top);
        if (positions_over(world_, mover, from, gap).overlaps(body.position()))
            best = std::min(best.value_or(candidate), candidate);
    }
    if (!best) return;
    const auto [top, index, dx] = *best;
    displace(body, {dx, top - world_.box_of(body).bottom}, result);
    result.is_riding = pick_up(world_, world_.movers[index].bounce, body);
}

// Only one mover pushes. A body that is in a solid after that is crushed, which the frame finds next.
void MoverStep::push(std::int32_t before, const Box& start, Body& body, Result& result) const {
    const Box box = world_.box_of(body);
    const Piece* first = nullptr;
    for (const Piece& track : tracks_)
        if (world_.movers[track.index].kind == PieceKind::solid && (!first || track.index < first->index) &&
            box_at(track, body.time, body).overlaps(box))
            first = &track;
    if (!first) return;
    const Box from = box_at(*first, before, body), to = box_at(*first, body.time, body);
    if (start.right <= from.left) displace(body, {to.left - box.right, 0}, result);
    else if (start.left >= from.right) displace(body, {to.right - box.left, 0}, result);
    else if (start.top >= from.bottom) displace(body, {0, to.bottom - box.top}, result);
    else if (start.bottom <= from.top) displace(body, {0, to.top - box.bottom}, result);
}

void MoverStep::displace(Body& body, Offset by, Result& result) const {
    Probe probe;
    const Piece* killer = feel(world_, present_, body, probe).killer;
    const auto note = [&](const Piece* met) { killer = met && met->kills() ? met : nullptr; };
    if (!killer) note(move_x(world_, present_, body, by.x, probe));
    if (!killer) note(move_y(world_, present_, body, by.y, false, probe));
    if (killer) result.killer = *killer;
}

Length MoverStep::room_to_fall(const Body& body, Length dy) const {
    for (const Piece& track : tracks_) {
        const Mover& mover = world_.movers[track.index];
        if (!mover.can_be_landed_on() || !mover.is_on(body.time)) continue;
        const Box box = box_at(track, body.time, body);
        if (dy > 0 && positions_over(world_, mover, box, dy).overlaps(body.position()))
            dy = box.top - world_.box_of(body).bottom;
    }
    return dy;
}

void MoverStep::break_blocks(Body& body, const Move& move) {
    for (const Piece& track : tracks_)
        if (const auto how = world_.movers[track.index].breaks_by;
            how && breaks(*how, track.box, start_, world_.box_of(body), body, move))
            body.broken = broken_.with(body.broken, track.index);
}

}  // namespace tilec
