#include "physics/world.hpp"

namespace tilec {

Piece World::present_piece(const Piece& track, std::int64_t time, bool flipped) const {
    const Mover& mover = movers[track.index];
    Piece piece = track;  // A mover that stands still is its own track.
    piece.kind = mover.kind;
    piece.is_mover = true;
    if (mover.patrol.is_still()) return piece;
    piece.box = mover.patrol.at(time);
    // A hazard acts along the whole of its move. An enemy does not, or it would catch the feet that stand on it.
    if (mover.kind == PieceKind::hazard && mover.bounce == 0)
        piece.box = piece.box.united(mover.patrol.at(time + mover.patrol.period() - 1));
    piece.box = in_view(piece.box, flipped);
    return piece;
}

}  // namespace tilec
