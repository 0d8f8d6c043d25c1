#pragma once

#include "physics/piece.hpp"

// The frame knows only gravity that pulls down. For a body whose gravity is flipped it runs in a mirror image of the
// world, which is that body's "view".
namespace tilec {

constexpr Box in_view(const Box& box, bool flipped) {
    return flipped ? Box{box.left, -box.bottom, box.right, -box.top} : box;
}

// Only the tops of shapes are slopes.
constexpr Piece in_view(Piece piece, bool flipped) {
    piece.box = in_view(piece.box, flipped);
    if (flipped && piece.is_floor()) piece.surface = Surface::flat;
    return piece;
}

// Takes a body into its view, or back. `height` is its own, plus the span of the set that it stands for.
constexpr void mirror_if_flipped(Body& body, Length height) {
    if (body.flipped) body.y = -body.y - height;
}

}  // namespace tilec
