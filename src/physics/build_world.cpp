#include "physics/build_world.hpp"

#include "base/limits.hpp"
#include "level/slices.hpp"
#include "physics/surfaces.hpp"

#include <numeric>

namespace tilec {
namespace {

constexpr int most_keys = 64;
constexpr std::int64_t longest_period = 1 << 30;

PieceKind kind_of(Role role) {
    return role == Role::platform ? PieceKind::platform
           : role == Role::hazard ? PieceKind::hazard
           : role == Role::ladder ? PieceKind::ladder
                                  : PieceKind::solid;
}

PieceKind kind_of(Coverage coverage) {
    return coverage == Coverage::platform ? PieceKind::platform
           : coverage == Coverage::hazard ? PieceKind::hazard
           : coverage == Coverage::ladder ? PieceKind::ladder
                                          : PieceKind::solid;
}

Movement movement_of(Mode mode) {
    return mode == Mode::top_down ? Movement{TopDown{}} : Movement{Platformer{}};
}

Body body_on(const World& world, const Marker& marker) {
    const Player& player = world.player;
    const bool centred = world.markers_are_ground && !marker.outline.empty();
    const Rect bounds = centred ? bounds_of(marker.outline) : marker.bounds;
    const Length x = floor_div(player.length(bounds.x) + player.length(bounds.right()) - player.width, Length{2});
    return {x, centred ? player.length(bounds.centre().y) - player.height / 2
                       : player.length(bounds.bottom()) - player.height};
}

// `keys` says which gates to look through.
Placement place(const World& world, const Marker& marker, KeySet keys) {
    const Body asked = body_on(world, marker);
    for (Body body = asked; 2 * (asked.y - body.y) < world.tile;) {
        const Box box = world.box_of(body);
        bool fits = true;
        Length floor = box.bottom;
        world.pieces.for_each(box, keys, [&](const Piece& piece) {
            if (!piece.is_solid()) return;
            fits = false;
            // It is lifted out of what its feet are in, but not through what is above them.
            if (piece.box.bottom + world.player.pixel >= box.bottom) floor = std::min(floor, piece.box.top);
        });
        if (fits) return {body, asked.y - body.y};
        if (floor == box.bottom) break;
        body.y = floor - world.player.height;
    }
    return {asked, 0, false};
}

class WorldBuilder {
public:
    WorldBuilder(const Level& level, const PhysicsSettings& settings)
        : geometry_{level.geometry}, level_{level}, settings_{settings}, world_{make_player(settings.player,
                                                                                            level.geometry, level.mode),
                                                                                movement_of(level.mode)},
          player_{world_.player} {
        world_.bounds = player_.box(level.geometry.bounds(level.play_area));
        world_.markers_are_ground = level.geometry.orientation != Orientation::orthogonal;
        world_.tile = player_.length(level.geometry.tile_height);
    }

    World build() {
        add_collision();
        add_edges();
        for (const Marker& goal : level_.goals)
            world_.goals.push_back(add_marker(goal, {.kind = PieceKind::goal, .index = count(world_.goals)}));
        for (const Marker& coin : level_.coins)
            world_.coins.push_back(add_marker(coin, {.kind = PieceKind::coin, .index = count(world_.coins)}));
        add_gates();
        for (std::uint32_t i = 0; i < level_.teleports.size(); ++i)
            add_marker(level_.teleports[i].marker, {.kind = PieceKind::teleport, .index = i});
        std::visit([&](auto& movement) { adapt_to(movement); }, world_.movement);
        add_point_markers(world_, points_, pieces_);
        add_contact_layers(world_, pieces_);

        std::vector<Piece> goals;
        std::ranges::copy_if(pieces_, std::back_inserter(goals),
                             [](const Piece& piece) { return piece.kind == PieceKind::goal; });
        world_.goal_pieces = PieceIndex{std::move(goals)};
        world_.pieces = PieceIndex{std::move(pieces_)};
        for (const Teleport& teleport : level_.teleports) add_destination(teleport.target);
        return std::move(world_);
    }

private:
    template <class List>
    static std::uint32_t count(const List& list) {
        return static_cast<std::uint32_t>(list.size());
    }

    void add(const Piece& piece) {
        pieces_.push_back(piece);
        limits::require(std::ssize(pieces_), limits::collision_pieces, "the number of collision pieces");
        if (piece.kind == PieceKind::ladder) pieces_.push_back({piece.top_edge(), PieceKind::platform});
    }

    void add_shape(std::span<const Point> points, bool closed, Piece piece) {
        for (const Slice& part : slice(points, closed, player_.stair_pixels)) {
            piece.box = player_.box({part.left, part.top, part.right - part.left, part.bottom - part.top});
            piece.surface = part.grade == 0                   ? Surface::flat
                            : part.grade <= player_.max_grade ? Surface::ramp
                                                              : Surface::steep;
            piece.rise = player_.length(part.grade * (part.right - part.left));
            add(piece);
        }
    }

    void add_collision() {
        const Collision& collision = level_.collision;
        pieces_.reserve(collision.boxes.size() + 16);
        for (const CollisionBox& box : collision.boxes) add({player_.box(box.bounds), kind_of(box.kind)});
        for (const CollisionShape& shape : collision.shapes)
            add_shape(shape.points, shape.closed, {.kind = kind_of(shape.kind)});
        if (geometry_.orientation == Orientation::orthogonal) return;
        collision.cells.for_each([&](Cell cell, Coverage coverage) {
            if (coverage != Coverage::mixed) add_shape(geometry_.outline(cell), true, {.kind = kind_of(coverage)});
        });
    }

    bool is_wall(Side side) const {
        const bool by_default = !world_.has_gravity() || level_.walled_in || side == Side::left || side == Side::right;
        const std::optional<EdgeRule> rule = settings_.edges[static_cast<std::size_t>(side)];
        return rule ? rule == EdgeRule::wall : by_default;
    }

    // All that lies more than `distance` outside one side of the map.
    Box beyond(Side side, Length distance) const {
        const Box map = world_.bounds.grown(distance, distance);
        switch (side) {
        case Side::left: return {-endless, -endless, map.left, endless};
        case Side::right: return {map.right, -endless, endless, endless};
        case Side::top: return {-endless, -endless, endless, map.top};
        default: return {-endless, map.bottom, endless, endless};
        }
    }

    void add_edges() {
        for (const Side side : {Side::left, Side::right, Side::top, Side::bottom}) {
            // Under gravity a body comes back from above the map, and falls to the bottom from beside it.
            if (!is_wall(side) && world_.has_gravity() && side != Side::bottom) continue;
            const Length body = side == Side::left || side == Side::right ? player_.width : player_.height;
            const PieceKind kind = is_wall(side) ? PieceKind::solid : PieceKind::outside;
            add({.box = beyond(side, is_wall(side) ? 0 : body - 1), .kind = kind, .is_map_edge = true});
            if (geometry_.orientation != Orientation::orthogonal) add_border(side, kind);
        }
    }

    // Other maps do not fill their bounding box, so the cells just outside them are their edge.
    void add_border(Side side, PieceKind kind) {
        const CellRect area = level_.play_area;
        const int depth = geometry_.is_staggered() ? 2 : 1;
        CellRect strip{area.x - depth, area.y - depth, area.width + 2 * depth, area.height + 2 * depth};
        if (side == Side::right) strip.x = area.right();
        if (side == Side::bottom) strip.y = area.bottom();
        (side == Side::left || side == Side::right ? strip.width : strip.height) = depth;
        for (int y = strip.y; y < strip.bottom(); ++y)
            for (int x = strip.x; x < strip.right(); ++x)
                add_shape(geometry_.outline({x, y}), true, {.kind = kind, .is_map_edge = true});
    }

    // Returns the box around what it adds.
    Box add_marker(const Marker& marker, Piece piece) {
        if (marker.outline.size() > 2 && marker.bounds.width > 0 && marker.bounds.height > 0) {
            const bool is_line =
                std::ranges::equal(marker.outline, std::vector(marker.outline.rbegin(), marker.outline.rend()));
            add_shape(marker.outline, !is_line, piece);
            return player_.box(bounds_of(marker.outline));
        }
        const Rect& bounds = marker.bounds;
        const bool is_point = bounds.width == 0 && bounds.height == 0;
        const Box box = is_point ? world_.box_of(body_on(world_, marker)) : player_.box(bounds);
        piece.box = marker.edge ? beyond(*marker.edge, -player_.pixel) : box;
        if (is_point && !piece.is_solid())
            points_.push_back({piece, player_.length(bounds.x), player_.length(bounds.y)});
        else add(piece);
        return box;
    }

    void add_gates() {
        std::vector<std::pair<std::optional<int>, Rect>> keys;
        for (const Gate& gate : level_.gates) {
            const auto index = static_cast<std::uint32_t>(
                std::ranges::find(keys, std::pair{gate.key.object_id, gate.key.bounds}) - keys.begin());
            if (index == keys.size()) {
                limits::require(index + 1, most_keys, "the number of keys to gates");
                keys.push_back(std::pair{gate.key.object_id, gate.key.bounds});
                world_.keys.push_back(add_marker(gate.key, {.kind = PieceKind::key, .index = index}));
            }
            add_marker(gate.marker, {.gate = static_cast<std::uint8_t>(index + 1)});
        }
    }

    void adapt_to(TopDown& /*top_down*/) {
        std::erase_if(pieces_, [](const Piece& piece) {
            return piece.kind == PieceKind::platform || piece.kind == PieceKind::ladder;
        });
        world_.reach_x = world_.reach_y = player_.run;
    }

    void adapt_to(Platformer& platformer) {
        add_springs_and_carriers();
        platformer.has_ramps = std::ranges::any_of(
            pieces_, [](const Piece& piece) { return piece.is_floor() && piece.surface == Surface::ramp; });
        set_reach(platformer);
    }

    void add_springs_and_carriers() {
        for (const Spring& spring : level_.springs) {
            add_marker(spring.marker, {.kind = PieceKind::spring, .index = count(world_.springs)});
            world_.springs.push_back(player_.speed(spring.speed));
        }
        std::int64_t period = 1;
        for (const MovingPlatform& platform : level_.moving_platforms) {
            const Carrier& carrier = add_carrier(platform);
            period = std::min(std::lcm(period, std::min(carrier.period(), longest_period)), longest_period);
        }
        world_.period = static_cast<std::int32_t>(period);
    }

    const Carrier& add_carrier(const MovingPlatform& platform) {
        std::vector<Carrier::Corner> path(platform.path.size());
        std::ranges::transform(platform.path, path.begin(), [&](Point point) {
            return Carrier::Corner{player_.length(point.x), player_.length(point.y)};
        });
        const Rect span = bounds_of(platform.path);
        limits::require(
            static_cast<std::int64_t>(
                std::min((span.width + span.height) / geometry_.tile_height * static_cast<double>(path.size()), 1e18)),
            limits::collision_pieces, "the length of a moving platform's path");
        const Box size = player_.box(platform.marker.bounds);
        const std::uint32_t index = count(world_.carriers);
        const Carrier& carrier = world_.carriers.emplace_back(std::move(path), size.width(), size.height(),
                                                              std::max<Length>(player_.speed(platform.speed), 1));
        for (const Box& box : carrier.track(std::max<Length>(world_.tile / 2, 1)))
            add({.box = box, .kind = PieceKind::track, .index = index});
        return carrier;
    }

    void set_reach(const Platformer& platformer) {
        Length rise_or_fall = std::max({player_.jump, player_.max_fall, player_.climb});
        for (const Length speed : world_.springs) rise_or_fall = std::max(rise_or_fall, speed);
        Carrier::Corner carried;
        for (const Carrier& carrier : world_.carriers)
            carried = {std::max(carried.x, carrier.stride().x), std::max(carried.y, carrier.stride().y)};
        world_.reach_x = player_.run + player_.pixel + carried.x;
        world_.reach_y =
            rise_or_fall + 2 * player_.pixel + 2 * carried.y + (platformer.has_ramps ? 2 * player_.lift : 0);
    }

    void add_destination(const Marker& target) {
        const Placement placement = place(world_, target, every_key);
        World::Destination destination{placement.body.x, placement.body.y, 0, !placement.fits};
        world_.pieces.for_each(world_.box_of(placement.body), 0,
                               [&](const Piece& piece) { destination.needs |= piece.opened_by(); });
        world_.destinations.push_back(destination);
    }

    const Geometry& geometry_;
    const Level& level_;
    const PhysicsSettings& settings_;
    World world_;
    const Player& player_;
    std::vector<Piece> pieces_;
    std::vector<PointMarker> points_;
};

}  // namespace

World build_world(const Level& level, const PhysicsSettings& settings) {
    return WorldBuilder{level, settings}.build();
}

Placement place_body(const World& world, const Marker& marker) {
    return place(world, marker, 0);
}

}  // namespace tilec
