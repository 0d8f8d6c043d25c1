#include "smoke/barriers.hpp"

#include "base/text.hpp"
#include "smoke/level_edits.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

std::optional<Piece> floor_under(const World& world, const Body& body) {
    const std::vector<Piece> pieces = world.pieces.find(world.box_of(body).moved(0, 1), body.keys);
    const auto floor = std::ranges::find_if(
        pieces, [&](const Piece& piece) { return piece.is_floor() && piece.box.top == world.box_of(body).bottom; });
    return floor == pieces.end() ? std::nullopt : std::optional{*floor};
}

Rect cell_around(const Geometry& geometry, Point point) {
    const Cell cell = geometry.cell_at(point);
    return geometry.bounds({cell.x, cell.y, 1, 1});
}

void add_once(std::vector<Rect>& rects, const Rect& rect) {
    if (std::ranges::find(rects, rect) == rects.end()) rects.push_back(rect);
}

}  // namespace

BarrierFinder::BarrierFinder(const Course& course, const World& world, const Marker& start, const Bound& bound)
    : course_{course}, level_{course.level}, world_{world}, start_{start}, bound_{bound} {
    std::vector<Piece> footings;
    footings.reserve(bound.nodes.size());
    for (const Bound::Node& node : bound.nodes)
        if (node.rest || node.has_footing) footings.push_back({node.positions});
    footings_ = PieceIndex{std::move(footings)};
}

Trial BarrierFinder::try_level(const Level& level) const {
    return run_trial(course_, level, course_.physics.player, start_, trial_budget(course_));
}

std::string BarrierFinder::cell_text(Point point) const {
    const Cell cell = level_.geometry.cell_at(point);
    return fmt::format("column {}, row {}", cell.x, cell.y);
}

BarrierFinder::Crossing BarrierFinder::crossing_of(const Trial& helper) const {
    // The helper may be smaller, so its bodies are moved to where the real one would have its feet and its middle.
    const Offset shift{(helper.world.player.width - world_.player.width) / 2,
                       helper.world.player.height - world_.player.height};
    Crossing crossing;
    bool has_crossed = false;
    const auto note = [&](Body body) {
        body.x += shift.x;
        body.y += shift.y;
        const bool rests = !world_.has_gravity() || (body.vy == 0 && floor_under(world_, body));
        const bool is_inside = rests && !footings_.find(body.position()).empty();
        if (is_inside) crossing.clear();
        if (is_inside || !has_crossed) crossing.push_back(body);
        if (is_inside || has_crossed || !rests) has_crossed = has_crossed && !is_inside;
        else
            has_crossed = std::ranges::none_of(world_.pieces.find(world_.box_of(body), every_key),
                                               [](const Piece& piece) { return piece.is_solid() || piece.kills(); });
    };
    note(helper.body);
    if (helper.passes()) play(helper.world, helper.body, helper.route.replay, course_.smoke.collect_coins, note);
    return crossing.size() > 1 ? crossing : Crossing{};
}

bool BarrierFinder::gets_to(const Rect& place, Level edited) const {
    // Only the middle of its top counts, or brushing the place from below or beside would do.
    edited.goals = {{.bounds = {place.centre().x, place.y, 1, 1}}};
    edited.goal_needs.clear();
    const SmokeSettings smoke{.budget = course_.smoke.budget};
    return run_trial({edited, course_.physics, smoke}, edited, course_.physics.player, start_, trial_budget(course_))
        .passes();
}

std::optional<Obstacle> BarrierFinder::checked(Obstacle obstacle, const Level& edited, const Rect& beyond) const {
    if (try_level(edited).passes()) return obstacle;
    if (!gets_to(beyond, edited) || gets_to(beyond, level_)) return std::nullopt;
    obstacle.text += "; there may be more obstacles after it";
    return obstacle;
}

int BarrierFinder::least_of(int most, const std::function<Level(int)>& edited, const Rect& beyond) const {
    const bool can_win = try_level(edited(most)).passes();
    return bisect(most, 0,
                  [&](int each) { return can_win ? try_level(edited(each)).passes() : gets_to(beyond, edited(each)); });
}

std::optional<Obstacle> BarrierFinder::gate() const {
    Level open = level_;
    open.gates.clear();
    for (const Body& body : level_.gates.empty() ? Crossing{} : crossing_of(try_level(open))) {
        for (const Gate& gate : level_.gates) {
            if (!world_.player.box(gate.marker.bounds).overlaps(world_.box_of(body))) continue;
            Level edited = level_;
            std::erase_if(edited.gates, [&](const Gate& other) { return other.key.bounds == gate.key.bounds; });
            return checked({fmt::format("the gate at {} is shut, and the player cannot bring its key from {}",
                                        cell_text(gate.marker.bounds.centre()), cell_text(gate.key.bounds.centre())),
                            gate.marker.bounds},
                           edited, gate.marker.bounds);
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> BarrierFinder::hazard() const {
    const Rect everywhere = world_.player.pixels(world_.bounds.grown(100 * world_.tile, 100 * world_.tile));
    if (std::ranges::count(world_.pieces.all(), PieceKind::hazard, &Piece::kind) == 0) return std::nullopt;
    const Crossing crossing = crossing_of(try_level(without(level_, Role::hazard, {&everywhere, 1})));
    std::vector<Rect> cells;
    for (const Body& body : crossing) {
        world_.pieces.for_each(world_.box_of(body), 0, [&](const Piece& piece) {
            if (piece.kind != PieceKind::hazard) return;
            // A contact layer is in front of its hazard, so the cell is taken a little further from the body.
            const Rect shared = world_.player.pixels(piece.box.intersected(world_.box_of(body)));
            const Point middle = pixels_of(body).centre();
            for (const double x : {shared.x + 0.01, shared.right() - 0.01})
                for (const double y : {shared.y + 0.01, shared.bottom() - 0.01})
                    add_once(cells, cell_around(level_.geometry,
                                                {x + (shared.width <= 1 ? std::copysign(1.0, x - middle.x) : 0),
                                                 y + (shared.height <= 1 ? std::copysign(1.0, y - middle.y) : 0)}));
        });
    }
    if (cells.empty()) return std::nullopt;
    const Rect beyond = pixels_of(crossing.back());
    const auto cleared = [&](int count) { return without(level_, Role::hazard, std::span{cells}.first(count)); };
    const int count = least_of(static_cast<int>(cells.size()), cleared, beyond);
    return checked({fmt::format("the hazard at {} is in the way; take it out of {}", cell_text(cells[0].centre()),
                                count_of(count, "cell")),
                    cells[0]},
                   cleared(count), beyond);
}

std::optional<Obstacle> BarrierFinder::ledge_or_gap(const Trial& stronger) const {
    const Crossing crossing = crossing_of(stronger);
    if (crossing.empty()) return std::nullopt;
    const auto from = floor_under(world_, crossing.front());
    auto to = floor_under(world_, crossing.back());
    // The helper may have touched the goal before it landed.
    for (Body body = crossing.back(); !to && body.y < crossing.back().y + 8 * world_.tile; body.y += world_.tile / 4)
        for (const Piece& piece : world_.pieces.find(world_.box_of(body).moved(0, 1), body.keys))
            if (piece.is_floor() && piece.box.top >= world_.box_of(crossing.back()).bottom) to = piece;
    if (!from || !to) return std::nullopt;
    Body landing = crossing.back();
    landing.y = to->box.top - world_.player.height;
    const Length apart = std::max(to->box.left - from->box.right, from->box.left - to->box.right);
    // Over a wide gap the body is also too low for the far side, but that is not what a designer would change.
    if (apart >= 3 * world_.tile)
        if (auto found = gap(*from, *to, pixels_of(landing))) return found;
    auto found = ledge(landing, *to);
    return found || apart >= 3 * world_.tile || apart <= 0 ? found : gap(*from, *to, pixels_of(landing));
}

std::optional<Obstacle> BarrierFinder::ledge(const Body& landing, const Piece& floor) const {
    const Player& player = world_.player;
    const Box over = world_.touching(floor.box).grown(1, 0);
    std::optional<std::pair<Length, Length>> best;  // How far below the ledge the body stays, and at which x.
    for (const Bound::Trace& trace : bound_.traces) {
        const Box& at = trace.positions;
        if (at.left >= over.right || at.right <= over.left || at.bottom <= landing.y) continue;
        const std::pair found{at.top - landing.y, std::clamp(landing.x, at.left, at.right - 1)};
        best = std::min(best.value_or(found), found);
    }
    if (!best || best->first <= 0) return std::nullopt;
    const Rect top = player.pixels(floor.box);
    const Point corner{player.pixels(std::clamp(best->second + player.width / 2, floor.box.left, floor.box.right - 1)),
                       top.y};
    const Role kind = floor.is_solid() ? Role::solid : Role::platform;
    // A bound that is not exact shows the body a little higher than it gets.
    for (const double more : {0.0, 2.0, player.pixels(world_.tile) / 2}) {
        const double lower = std::ceil(player.pixels(best->first)) + more;
        const Rect cut{top.x, top.y, top.width, lower}, lowered = top.moved({0, lower});
        const Rect new_top{lowered.x, lowered.y, lowered.width, std::min(lowered.height, 1.0)};
        if (auto found = checked({fmt::format("the ledge at {} is {} px too high", cell_text(corner), brief(lower)),
                                  cell_around(level_.geometry, corner)},
                                 with_added(without(level_, kind, {&cut, 1}), kind, {&new_top, 1}),
                                 pixels_of(landing).moved({0, lower})))
            return found;
    }
    return std::nullopt;
}

std::optional<Obstacle> BarrierFinder::gap(const Piece& from, const Piece& to, Rect beyond) const {
    const Rect near = world_.player.pixels(from.box), far = world_.player.pixels(to.box);
    const bool rightwards = far.x > near.x;
    const double left = rightwards ? near.right() : far.right(), right = rightwards ? far.x : near.x;
    const double tile = level_.geometry.tile_width;
    beyond.x = rightwards ? right + beyond.width / 2 : left - 1.5 * beyond.width;  // Well onto the far side.
    const auto narrowed = [&](int tiles) {
        const Rect floor{rightwards ? left : right - tiles * tile, near.y, tiles * tile, 1};
        return with_added(level_, Role::platform, {&floor, 1});
    };
    const int whole = static_cast<int>(std::ceil((right - left) / tile));
    const int tiles = least_of(whole, narrowed, beyond);
    const auto column = [&](double x) { return level_.geometry.cell_at({x, near.y}).x; };
    return checked({fmt::format("the gap between columns {} and {} is {} too wide", column(left - 0.5),
                                column(right + 0.5), count_of(tiles, "tile")),
                    {left, near.y, right - left, 1.0 * level_.geometry.tile_height}},
                   narrowed(tiles), beyond);
}

std::optional<Obstacle> BarrierFinder::tight_place(const Trial& smaller) const {
    const Player& player = world_.player;
    const bool is_low = smaller.world.player.height < player.height;
    const Length lack =
        is_low ? player.height - smaller.world.player.height : player.width - smaller.world.player.width;
    const Crossing crossing = crossing_of(smaller);
    // A body moves in steps, so it may need a little more width than its own to get into a passage.
    const double step = player.pixels(player.run);
    for (const double spare : {0.0, std::ceil(step)}) {
        std::vector<Rect> holes;
        std::optional<Point> place;
        for (const Body& body : crossing) {
            world_.pieces.for_each(world_.box_of(body), body.keys, [&](const Piece& piece) {
                if (!piece.is_solid() || piece.is_map_edge) return;
                const Rect box = pixels_of(body);
                holes.push_back(is_low ? Rect{box.x - step, box.y, box.width + 2 * step, player.pixels(lack)}
                                       : Rect{box.x - spare / 2, box.y - step, box.width + spare, box.height});
                if (!place) place = player.pixels(piece.box.intersected(world_.box_of(body))).centre();
            });
        }
        if (!place) break;
        const std::string amount = brief(std::ceil(player.pixels(lack)) + (is_low ? 0 : spare));
        const std::string text = is_low
                                     ? fmt::format("the roof at {} is {} px too low", cell_text(*place), amount)
                                     : fmt::format("the passage at {} is {} px too narrow", cell_text(*place), amount);
        auto found = checked({text, cell_around(level_.geometry, *place)}, without(level_, Role::solid, holes),
                             pixels_of(crossing.back()));
        if (found || is_low) return found;
    }
    return std::nullopt;
}

std::optional<Obstacle> BarrierFinder::stepping_stones() const {
    PlayerSettings flier = course_.physics.player;
    flier.air_jump_speed = std::nullopt;
    for (const int more : {1, 2, 4, 8}) {
        flier.air_jumps = world_.player.jumps.in_air + more;
        const Crossing crossing = crossing_of(run_trial(course_, level_, flier, start_, trial_budget(course_)));
        // A stone goes where the helper jumps in mid-air: in the cell that its feet are in, or the one below.
        for (const double drop : {0.0, 1.0 * level_.geometry.tile_height}) {
            std::vector<Rect> stones;
            for (std::size_t i = 1; i < crossing.size(); ++i)
                if (const Rect body = pixels_of(crossing[i - 1]); crossing[i].air_jumps > crossing[i - 1].air_jumps)
                    add_once(stones, cell_around(level_.geometry, {body.centre().x, body.bottom() + drop}));
            if (stones.empty() || !gets_to(pixels_of(crossing.back()), with_added(level_, Role::platform, stones)))
                continue;
            for (std::size_t i = stones.size(); i-- > 0 && stones.size() > 1;) {
                std::vector<Rect> fewer = stones;
                fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
                if (gets_to(pixels_of(crossing.back()), with_added(level_, Role::platform, fewer))) stones = fewer;
            }
            std::vector<std::string> cells(stones.size());
            std::ranges::transform(stones, cells.begin(), [&](const Rect& stone) { return cell_text(stone.centre()); });
            return checked({"there is nothing to land on; add a platform at " + join(cells, " and at "), stones[0]},
                           with_added(level_, Role::platform, stones), pixels_of(crossing.back()));
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> BarrierFinder::wall() const {
    if (!bound_.nearest || world_.goals.empty()) return std::nullopt;
    const Box from = bound_.nearest->body;
    const auto away = [&](const Box& goal) {
        return Offset{std::clamp(from.left, goal.left, goal.right) - from.left,
                      std::clamp(from.top, goal.top, goal.bottom) - from.top};
    };
    const Offset way = away(std::ranges::min(
        world_.goals, {}, [&](const Box& goal) { return std::abs(away(goal).x) + std::abs(away(goal).y); }));
    // It tunnels towards the goal, along one axis and then the other, until it is in the open again.
    const Offset across{way.x < 0 ? -1 : 1, 0}, down{0, way.y < 0 ? -1 : 1};
    for (const Offset step : std::abs(way.x) >= std::abs(way.y) ? std::array{across, down} : std::array{down, across}) {
        std::vector<Rect> holes;
        std::optional<Point> first;
        Box body = from;
        for (int tries = 0; tries < 64; ++tries) {
            body = body.moved(step.x * world_.tile / 4, step.y * world_.tile / 4);
            const std::vector<Piece> pieces = world_.pieces.find(body);
            const auto solid = std::ranges::find_if(pieces, &Piece::is_solid);
            if (solid == pieces.end() && first) break;
            if (solid == pieces.end()) continue;
            if (!first) first = world_.player.pixels(solid->box.intersected(body)).centre();
            const Rect hole = world_.player.pixels(body);
            for (const Point corner :
                 {Point{hole.x, hole.y}, Point{hole.right() - 0.01, hole.y}, Point{hole.x, hole.bottom() - 0.01},
                  Point{hole.right() - 0.01, hole.bottom() - 0.01}})
                add_once(holes, cell_around(level_.geometry, corner));
        }
        if (!first) continue;
        if (auto found =
                checked({"the wall at " + cell_text(*first) + " is in the way", cell_around(level_.geometry, *first)},
                        without(level_, Role::solid, holes), world_.player.pixels(body)))
            return found;
    }
    return std::nullopt;
}

}  // namespace tilec
