#include "smoke/sturdiness.hpp"

namespace tilec {

namespace {

// A jump through open air above the map does no harm. Going round something that reaches the map's edge does.
bool passes_outside(const World& world, const Body& body) {
    const Box box = world.box_of(body), &map = world.bounds;
    if (box.overlaps(map)) return false;
    const Box nearest_inside = box.moved(std::max(map.left - box.left, std::min<Length>(map.right - box.right, 0)),
                                         std::max(map.top - box.top, std::min<Length>(map.bottom - box.bottom, 0)));
    return std::ranges::any_of(world.pieces.find(nearest_inside, body.keys), [](const Piece& piece) {
        return !piece.is_map_edge && (piece.is_solid() || piece.kills());
    });
}

}  // namespace

bool FrameJudge::allows(Body before, Body after, Buttons buttons, Fate fate) {
    if (care_.stays_inside && passes_outside(world_, after)) return false;
    // From above, sliding along a wall and round its corner is how any doorway is entered.
    if (care_.clearance == Clearance::none || !world_.has_gravity()) return true;
    if (before.flipped != after.flipped || (after.arriving && !before.arriving)) return true;

    const Player& player = world_.player;
    if (fate == Fate::at_goal) {
        const Length graze = std::min(player.pixel / 4, player.run / 4);
        if (world_.goal_pieces.find(world_.box_of(after).grown(-graze, -graze)).empty()) return false;
    }
    mirror_if_flipped(before, player.height);
    mirror_if_flipped(after, player.height);
    // A floor fixes the height of a walking body exactly, in any engine.
    const bool walks = before.vy == 0 && after.vy >= 0;
    const Offset room = care_.clearance == Clearance::generous ? Offset{player.pixel + std::abs(after.x - before.x),
                                                                        2 * player.pixel + std::abs(after.y - before.y)}
                                                               : Offset{player.pixel, player.pixel};
    const Frame frame{before, after, buttons, walks,
                      before.position().united(after.position()).grown(room.x, walks ? 0 : room.y)};
    const Pieces near = surroundings_.around(world_.covered(frame.way), before);
    return std::ranges::none_of(near, [&](const Piece& piece) { return is_fragile(frame, piece, near); });
}

bool FrameJudge::is_fragile(const Frame& frame, const Piece& piece, Pieces near) const {
    const Box inside = world_.touching(piece.box, world_.head_of(frame.after));
    if (!inside.grown(1, 1).overlaps(frame.way) || piece.is_map_edge) return false;
    if (piece.kills()) return inside.overlaps(frame.way);
    // The stairs of a slope are no real corners.
    if (!piece.is_floor() || piece.surface != Surface::flat) return false;
    if (is_fragile_on_floor(frame, piece)) return true;
    for (const Length x : {-1, 1})
        if (is_fragile_at_corner(frame, piece, {x, -1}, near) ||
            (piece.is_solid() && is_fragile_at_corner(frame, piece, {x, 1}, near)))
            return true;
    return false;
}

bool FrameJudge::is_fragile_on_floor(const Frame& frame, const Piece& floor) const {
    const Box from = world_.box_of(frame.before), to = world_.box_of(frame.after);
    if (to.right <= floor.box.left || to.left >= floor.box.right) return false;
    const Length pixel = world_.player.pixel, gap = floor.box.top - from.bottom, depth = to.bottom - floor.box.top;
    const bool jumps_before_landing = frame.before.vy > 0 && frame.after.vy < 0 && gap >= 0 && gap < pixel;
    if (jumps_before_landing || floor.is_solid()) return jumps_before_landing;
    const bool peaks_at_top = frame.before.vy < 0 && frame.after.vy >= 0 && std::abs(depth) < pixel;
    // Some engines lift a falling body onto a platform that it has only just missed.
    const bool just_misses = frame.after.vy > 0 && depth > 0 && depth < world_.tile * 2 / 3;
    return peaks_at_top || (just_misses && care_.clearance == Clearance::generous && !frame.before.climbing);
}

bool FrameJudge::is_fragile_at_corner(const Frame& frame, const Piece& piece, Offset outwards, Pieces near) const {
    const Length head = world_.head_of(frame.after);
    const Box inside = world_.touching(piece.box, head);
    const Body corner{outwards.x < 0 ? inside.left : inside.right - 1, outwards.y < 0 ? inside.top : inside.bottom - 1};
    if (!corner.position().overlaps(frame.way)) return false;
    const auto is_filled = [&](const Box& position, bool by_platforms_too) {
        return std::ranges::any_of(near, [&](const Piece& other) {
            return (other.is_solid() || (by_platforms_too && other.is_floor() && other.box.top == piece.box.top)) &&
                   world_.touching(other.box, head).overlaps(position);
        });
    };
    if (is_filled(corner.position().moved(outwards.x, 0), outwards.y < 0) ||
        is_filled(corner.position().moved(0, outwards.y), false))
        return false;  // It is a seam.

    const Body &before = frame.before, &after = frame.after;
    const Length out_before = (before.x - corner.x) * outwards.x, out_after = (after.x - corner.x) * outwards.x;
    const bool pushes_in = axis(frame.buttons, button::left, button::right) == -outwards.x;
    if (out_before > 0 && out_after >= out_before && !pushes_in) return false;  // It keeps clear of the side.
    if (outwards.y > 0) return true;
    if (frame.walks && before.y == corner.y - 1) return false;  // It walks along the top, or off it.
    if (after.y >= before.y) return true;
    // Rising, it meets no platform, and leaves a floor that it stood firmly on.
    const bool is_firm = std::abs(before.x - corner.x) >= world_.player.pixel || before.y < corner.y - 1;
    const bool leaves = before.y < corner.y && out_before <= 0 && is_firm;
    return piece.is_solid() || before.y == corner.y - 1 ? !leaves : false;
}

bool wins_with(Care care, const Task& task, const Replay& replay) {
    FrameJudge judge{task.world, care};
    Stepper stepper{task.world};
    Body body = task.start;
    for (const Press& press : replay) {
        for (std::int64_t frame = 0; frame < press.frames; ++frame) {
            const Body before = body;
            const Fate fate = stepper.step(body, press.buttons);
            if (!judge.allows(before, body, press.buttons, task.ends_at_any_goal() ? fate : Fate::alive)) return false;
        }
    }
    return play(task.world, task.start, replay, task.needs_coins).fate == Fate::at_goal;
}

}  // namespace tilec
