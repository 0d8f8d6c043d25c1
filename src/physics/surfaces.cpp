#include "physics/surfaces.hpp"

#include "base/limits.hpp"
#include "physics/free_space.hpp"

namespace tilec {
namespace {

bool acts_on_contact(const World& world, const Piece& piece) {
    switch (piece.effect()) {
    case Effect::kill: return !piece.is_map_edge;
    case Effect::bounce:
    case Effect::unlock:
    case Effect::alter: return true;
    case Effect::move: {
        const Mover& mover = world.movers[piece.index];
        return !mover.can_be_landed_on() && mover.patrol.is_still();
    }
    case Effect::none:
    case Effect::climb:
    case Effect::turn:
    case Effect::win:
    case Effect::collect:
    case Effect::teleport: break;
    }
    return false;
}

// The layers in front of the faces of `solid` that `active` lies on or over. A layer is as thick as the distance from
// which the body can use the face; otherwise a body could jump off spikes without touching them.
template <class Visit>
void for_each_layer(const World& world, const Piece& solid, const Piece& active, Visit&& visit) {
    // A zone is ground to stand on, so a wall of ice is none.
    const bool is_zone = active.effect() == Effect::alter, flips = world.abilities.flips;
    const Length pixel = world.has_gravity() ? world.player.pixel : 1;
    const Length above = solid.surface == Surface::flat ? pixel : 1, below = flips ? pixel : 1;
    const Length beside = world.abilities.uses_walls ? pixel : 1;
    const Box& box = solid.box;
    const Box shared = box.intersected(active.box);
    if (is_zone && !world.has_gravity()) return;
    // A key that lies against a gate or a line is on one side of it.
    if (active.effect() == Effect::unlock && (solid.gate != 0 || box.width() == 1 || box.height() == 1)) return;
    if (shared.top == box.top) visit({shared.left, box.top - above, shared.right, box.top});
    if (shared.bottom == box.bottom && (flips || (solid.is_solid() && !is_zone)))
        visit({shared.left, box.bottom, shared.right, box.bottom + below});
    if (!solid.is_solid() || is_zone) return;
    if (shared.left == box.left) visit({box.left - beside, shared.top, box.left, shared.bottom});
    if (shared.right == box.right) visit({box.right, shared.top, box.right + beside, shared.bottom});
}

std::vector<Box> free_space_at(const World& world, const PointMarker& marker, Pieces solids) {
    Box seed{marker.x - 1, marker.y - 1, marker.x + 1, marker.y + 1};
    // A point in a gate is reached once the gate is open.
    KeySet open = 0;
    for (const Piece& solid : solids)
        if (solid.box.overlaps(seed)) open |= solid.opened_by();
    std::vector<Box> obstacles;
    for (const Piece& solid : solids)
        if ((solid.opened_by() & open) == 0) obstacles.push_back(solid.box);

    // Like a start, a point that is sunk a little into the floor is lifted onto it.
    const bool is_sunk = free_boxes(seed, obstacles).empty();
    std::vector<Box> boxes = free_boxes(marker.piece.box, std::move(obstacles));
    const Box above{seed.left, marker.y - world.tile / 2, seed.right, marker.y};
    for (const Box& box : boxes)
        if (is_sunk && box.overlaps(above)) seed = box.intersected(above);
    return connected_boxes(std::move(boxes), seed);
}

}  // namespace

void add_contact_layers(const World& world, std::vector<Piece>& pieces) {
    std::vector<Piece> active, layers;
    std::ranges::copy_if(pieces, std::back_inserter(active),
                         [&](const Piece& piece) { return acts_on_contact(world, piece); });
    const PieceIndex index{std::move(active)};
    for (const Piece& solid : index.all().empty() ? Pieces{} : Pieces{pieces}) {
        if (!solid.is_floor() || solid.is_map_edge) continue;
        index.for_each(solid.box.grown(1, 1), 0, [&](const Piece& piece) {
            for_each_layer(world, solid, piece, [&](const Box& layer) {
                if (!layer.empty() && !piece.box.contains(layer))
                    layers.push_back({.box = layer, .kind = piece.kind, .index = piece.index});
            });
        });
        limits::require(std::ssize(layers), limits::collision_pieces, "the number of collision pieces");
    }
    pieces.insert(pieces.end(), layers.begin(), layers.end());
}

void add_ladder_tops(std::vector<Piece>& pieces) {
    std::vector<Piece> ladders;
    std::ranges::copy_if(pieces, std::back_inserter(ladders),
                         [](const Piece& piece) { return piece.kind == PieceKind::ladder; });
    const PieceIndex index{std::move(ladders)};
    for (const Piece& ladder : index.all()) {
        const Box above = ladder.top_edge().moved(0, -1);
        std::vector<Box> covers;
        index.for_each(above, 0, [&](const Piece& other) { covers.push_back(other.box); });
        for (const Box& open : free_boxes(above, std::move(covers)))
            pieces.push_back({open.moved(0, 1), PieceKind::platform});
    }
}

void add_point_markers(const World& world, std::span<const PointMarker> markers, std::vector<Piece>& pieces) {
    if (markers.empty()) return;
    std::vector<Piece> areas;
    for (std::uint32_t i = 0; i < markers.size(); ++i)
        areas.push_back({.box = markers[i].piece.box.grown(1, 1), .index = i});
    const PieceIndex index{std::move(areas)};
    std::vector<std::vector<Piece>> solids(markers.size());
    std::int64_t pairs = 0;
    for (const Piece& solid : pieces) {
        if (!solid.is_solid() || solid.is_map_edge) continue;
        index.for_each(solid.box, 0, [&](const Piece& area) {
            limits::require(++pairs, limits::collision_pieces, "the number of solids at point markers");
            solids[area.index].push_back(solid);
        });
    }
    for (std::size_t i = 0; i < markers.size(); ++i) {
        for (const Box& box : free_space_at(world, markers[i], solids[i])) {
            pieces.push_back(markers[i].piece);
            pieces.back().box = box;
        }
    }
}

}  // namespace tilec
