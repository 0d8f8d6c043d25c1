#pragma once

#include "physics/world.hpp"

// The pieces that arise where others meet. These functions are for building a world, before it has its index.
namespace tilec {

// A body never overlaps a solid, so a hazard, spring, key or zone on a solid's face gets a thin piece in front of it.
void add_contact_layers(const World& world, std::vector<Piece>& pieces);

// The top of a ladder is a platform, except where more ladder stands on it.
void add_ladder_tops(std::vector<Piece>& pieces);

// A marker that is a point, with the box that it would have in open space.
struct PointMarker {
    Piece piece;
    Length x = 0, y = 0;
};

// Adds the part of each one's box that is free space connected to its point, so that it acts through no solid.
void add_point_markers(const World& world, std::span<const PointMarker> markers, std::vector<Piece>& pieces);

}  // namespace tilec
