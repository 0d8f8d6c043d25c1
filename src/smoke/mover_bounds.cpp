#include "smoke/mover_bounds.hpp"

namespace tilec {

bool MoverBounds::needs_time(Pieces near) const {
    return clock_ > 1 && std::ranges::any_of(near, [&](const Piece& piece) {
               return piece.effect() == Effect::move && world_.movers[piece.index].period() > 1 &&
                      is_known(world_.movers[piece.index]);
           });
}

void MoverBounds::survey(std::vector<Piece>& near, const Body& body) {
    floors_.clear();
    solids_.clear();
    dangers_.clear();
    const std::int64_t before = std::max(body.time, 0), after = before + 1;
    for (std::size_t i = 0, count = near.size(); i < count; ++i) {
        const Piece track = near[i];
        if (track.effect() != Effect::move) continue;
        const Mover& mover = world_.movers[track.index];
        const bool is_certain = is_known(mover) && !may_be_broken_[track.index];
        const bool is_still = mover.patrol.is_still();
        const Box area = is_known(mover) || (is_still && mover.can_be_landed_on())
                             ? in_view(mover.patrol.at(before).united(mover.patrol.at(after)), body.flipped)
                             : track.box;
        if (mover.can_be_landed_on()) floors_.push_back({&mover, area});
        if (mover.kind == PieceKind::platform) continue;
        // A solid that moves pushes bodies, so it is never an ordinary piece.
        if (is_certain && (mover.kind == PieceKind::hazard || is_still)) {
            if (mover.is_on(after)) near.push_back(world_.present_piece(track, after, body.flipped));
            continue;
        }
        if (mover.kind == PieceKind::solid) solids_.push_back({&mover, area});
        // A hazard's piece also covers the way from its last place, and a block crushes only what arrives in it.
        const Offset stride = mover.patrol.stride();
        if (!mover.breaks_by || body.arriving) dangers_.push_back(area.grown(stride.x, stride.y));
    }
}

bool MoverBounds::may_kill(const Box& box) const {
    return std::ranges::any_of(dangers_, [&](const Box& danger) { return danger.overlaps(box); });
}

void MoverBounds::note_breaks(Pieces near, const Box& start, const Box& end, const Body& body, const Move& move) {
    for (const Piece& piece : near) {
        if (piece.effect() != Effect::move) continue;
        const auto how = world_.movers[piece.index].breaks_by;
        if (how && breaks(*how, piece.box, start, end, body, move)) may_be_broken_[piece.index] = true;
    }
}

std::int32_t clock_near(const World& world, const Box& place) {
    // Each frame of the clock repeats the work near the movers.
    constexpr std::int64_t longest = 4096;
    std::vector<std::pair<Length, std::int64_t>> periods;  // With the distance of each track first.
    for (const Piece& piece : world.pieces.all()) {
        if (piece.effect() != Effect::move) continue;
        const Box gap = piece.box.intersected(place);
        periods.emplace_back(std::max({-gap.width(), -gap.height(), Length{0}}), world.movers[piece.index].period());
    }
    std::ranges::sort(periods);
    std::int64_t clock = 1;
    for (const auto& [distance, period] : periods)
        if (common_period(clock, period) <= longest) clock = common_period(clock, period);
    return static_cast<std::int32_t>(clock);
}

}  // namespace tilec
