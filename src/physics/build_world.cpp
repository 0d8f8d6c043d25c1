#include "physics/build_world.hpp"

#include "base/limits.hpp"
#include "level/slices.hpp"
#include "physics/build_movers.hpp"
#include "physics/surfaces.hpp"

namespace tilec {
namespace {

constexpr int most_keys = 64, most_zones = 64;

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
        add_zones();
        gather_abilities();
        add_collision();
        add_edges();
        for (const Marker& goal : level_.goals)
            world_.goals.push_back(add_marker(goal, {.kind = PieceKind::goal, .index = count(world_.goals)}));
        for (const Marker& coin : level_.coins)
            world_.coins.push_back(add_marker(coin, {.kind = PieceKind::coin, .index = count(world_.coins)}));
        world_.plain_coins = world_.coins.size();
        for (const Marker& need : level_.goal_needs)
            world_.coins.push_back(add_marker(need, {.kind = PieceKind::coin, .index = count(world_.coins)}));
        for (const Marker& wall : level_.turning_walls) add_marker(wall, {.kind = PieceKind::turning_wall});
        add_gates();
        add_movers();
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
    }

    void add_shape(std::span<const Point> points, bool closed, Piece piece) {
        for (const Slice& part : slice(points, closed, player_.stair_pixels)) {
            piece.box = player_.box({part.left, part.top, part.right - part.left, part.bottom - part.top});
            piece.surface = part.grade == 0                   ? Surface::flat
                            : part.grade <= player_.max_grade ? Surface::ramp
                                                              : Surface::steep;
            piece.rise = static_cast<std::int32_t>(
                std::min<Length>(player_.length(part.grade * (part.right - part.left)), INT32_MAX));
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
            if (!is_wall(side) && world_.has_gravity() && side != Side::bottom &&
                !(side == Side::top && world_.abilities.flips))
                continue;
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
        if (is_point && !piece.is_solid() && piece.kind != PieceKind::track)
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

    void add_zones() {
        limits::require(std::ssize(level_.zones), most_zones, "the number of different zones");
        for (const Zone& zone : level_.zones) {
            for (const Marker& area : zone.areas)
                add_marker(area, {.kind = PieceKind::zone, .index = count(world_.zones)});
            World::ZoneRules& rules = world_.zones.emplace_back();
            rules.push = {player_.speed(zone.push.x), player_.speed(zone.push.y)};
            rules.is_water = zone.swim_speed.has_value();
            if (rules.is_water || zone.player != PlayerSettings{})
                rules.player = make_player(in_zone(settings_.player, player_, zone), geometry_, level_.mode);
        }
    }

    void gather_abilities() {
        World::Abilities& all = world_.abilities = {.slowest_run = player_.run};
        const auto include = [&](const Player& player) {
            if (player.jumps.in_air > 0 || player.jumps.off_walls) all.edge_buttons |= button::jump;
            all.uses_walls = all.uses_walls || (player.uses_walls() && world_.has_gravity());
            all.flips = all.flips || (player.gravity_flip && world_.has_gravity());
            all.keeps_speed = all.keeps_speed || player.has_momentum;
            all.slowest_run = std::min(all.slowest_run, player.run);
            top_speed_.x = std::max(top_speed_.x, world_.has_gravity() ? player.top_speed_across() : player.run);
            top_speed_.y = std::max(top_speed_.y, world_.has_gravity() ? player.top_speed_down() : player.run);
        };
        include(player_);
        for (const World::ZoneRules& zone : world_.zones)
            if (zone.player) include(*zone.player);
        for (const World::ZoneRules& zone : world_.zones)
            top_speed_ = {top_speed_.x + std::abs(zone.push.x), top_speed_.y + std::abs(zone.push.y)};
    }

    void add_movers() {
        for (auto& [mover, marker] : build_movers(level_, player_)) {
            // From above, nothing is jumped into or dashed through, and nothing is landed on.
            if (!world_.has_gravity() && mover.breaks_by.value_or(BreakBy::touch) != BreakBy::touch) {
                add({player_.box(marker->bounds)});
                continue;
            }
            if (!world_.has_gravity() && mover.kind == PieceKind::platform) continue;
            const Piece track{.kind = PieceKind::track, .index = count(world_.movers)};
            if (mover.patrol.is_still() && !mover.can_be_landed_on()) add_marker(*marker, track);
            else
                for (const Box& box : mover.patrol.track(std::max<Length>(world_.tile / 2, 1)))
                    add({.box = box, .kind = track.kind, .index = track.index});
            world_.period = static_cast<std::int32_t>(common_period(world_.period, mover.period()));
            carried_ = {std::max(carried_.x, mover.patrol.stride().x), std::max(carried_.y, mover.patrol.stride().y)};
            world_.movers.push_back(std::move(mover));
        }
    }

    void adapt_to(TopDown& /*top_down*/) {
        std::erase_if(pieces_, [](const Piece& piece) {
            return piece.kind == PieceKind::platform || piece.kind == PieceKind::ladder;
        });
        world_.reach_x = top_speed_.x + 2 * carried_.x;
        world_.reach_y = top_speed_.y + 2 * carried_.y;
    }

    void adapt_to(Platformer& platformer) {
        add_ladder_tops(pieces_);
        for (const Spring& spring : level_.springs) {
            add_marker(spring.marker, {.kind = PieceKind::spring, .index = count(world_.springs)});
            world_.springs.push_back(player_.speed(spring.speed));
        }
        platformer.has_ramps = std::ranges::any_of(
            pieces_, [](const Piece& piece) { return piece.is_floor() && piece.surface == Surface::ramp; });
        // A push adds to the speed of a spring too.
        Length rise_or_fall = top_speed_.y, pushes = 0;
        for (const World::ZoneRules& zone : world_.zones) pushes += std::abs(zone.push.y);
        for (const Length speed : world_.springs) rise_or_fall = std::max(rise_or_fall, speed + pushes);
        for (const Mover& mover : world_.movers) rise_or_fall = std::max(rise_or_fall, mover.bounce + pushes);
        const Length slopes = platformer.has_ramps ? 2 * player_.lift(top_speed_.x) : 0;
        world_.reach_x = top_speed_.x + player_.pixel + 2 * carried_.x;
        world_.reach_y = rise_or_fall + 2 * player_.pixel + 2 * carried_.y + slopes;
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
    Offset top_speed_, carried_;  // The most that the body moves in a frame: by itself, and with a mover.
};

}  // namespace

World build_world(const Level& level, const PhysicsSettings& settings) {
    return WorldBuilder{level, settings}.build();
}

Placement place_body(const World& world, const Marker& marker) {
    return place(world, marker, 0);
}

}  // namespace tilec
