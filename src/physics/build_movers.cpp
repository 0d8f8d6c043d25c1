#include "physics/build_movers.hpp"

#include "base/limits.hpp"

namespace tilec {
namespace {

// With no `path`, it stands where its marker is.
Patrol patrol_of(const Level& level, const Player& player, const Marker& marker, std::span<const Point> path = {},
                 double speed = 0, double phase = 0) {
    const Box box = player.box(marker.bounds);
    const Offset size{box.width(), box.height()};
    if (path.empty()) return {{{box.left, box.top}}, size, 1};

    const Rect span = bounds_of(path);
    const double most_boxes =
        (span.width + span.height) / level.geometry.tile_height * static_cast<double>(path.size());
    limits::require(static_cast<std::int64_t>(std::min(most_boxes, 1e18)), limits::collision_pieces,
                    "the length of a path");
    std::vector<Offset> corners(path.size());
    std::ranges::transform(path, corners.begin(), [&](Point point) {
        return Offset{player.length(point.x), player.length(point.y)};
    });
    return {corners, size, std::max<Length>(player.speed(speed), 1), phase};
}

Blink blink_of(const Player& player, const MovingHazard& hazard) {
    if (hazard.on_time <= 0 || hazard.off_time <= 0) return {};
    return {std::max(player.frames(hazard.on_time), 1), player.frames(hazard.off_time),
            player.frames(hazard.time_offset)};
}

}  // namespace

std::vector<std::pair<Mover, const Marker*>> build_movers(const Level& level, const Player& player) {
    std::vector<std::pair<Mover, const Marker*>> movers;
    movers.reserve(level.moving_platforms.size() + level.moving_hazards.size() + level.breakables.size());
    for (const MovingPlatform& each : level.moving_platforms)
        movers.emplace_back(Mover{patrol_of(level, player, each.marker, each.path, each.speed, each.phase),
                                  each.is_solid ? PieceKind::solid : PieceKind::platform},
                            &each.marker);
    for (const MovingHazard& each : level.moving_hazards)
        movers.emplace_back(Mover{patrol_of(level, player, each.marker, each.path, each.speed, each.phase),
                                  PieceKind::hazard, blink_of(player, each), player.speed(each.bounce_speed)},
                            &each.marker);
    for (const Breakable& each : level.breakables)
        movers.emplace_back(
            Mover{.patrol = patrol_of(level, player, each.marker), .kind = PieceKind::solid, .breaks_by = each.by},
            &each.marker);
    return movers;
}

}  // namespace tilec
