#include "picture/overlay.hpp"

#include "map/placement.hpp"
#include "picture/bitmap.hpp"
#include "picture/box_union.hpp"

#include <unordered_set>

namespace tilec {
namespace {

// More labels of one kind than this would hide the map.
constexpr std::size_t most_labels = 12;

Feature feature_for(Role role) {
    const auto feature = [&](std::uint32_t colour, std::uint8_t fill) {
        return Feature{name_of(role), rgb(colour), fill};
    };
    switch (role) {
    case Role::solid: return feature(0xcbd5e1, 40);
    case Role::platform: return feature(0xe0b070, 90);
    case Role::hazard: return feature(0xff4d4d, 100);
    case Role::ladder: return feature(0xb5d95a, 70);
    case Role::start: return feature(0x4ade80, 70);
    case Role::goal: return feature(0xffd84a, 70);
    case Role::coin: return feature(0xfff0a0, 50);
    case Role::spring: return feature(0xff8ad8, 90);
    case Role::teleport: return feature(0xb794ff, 90);
    case Role::gate: return feature(0x6f9bff, 110);
    case Role::moving_platform: return feature(0x5eead4, 110);
    default: break;
    }
    return {};
}

// A point is shown as a small box that stands on it.
Rect visible_box(const Geometry& geometry, const Rect& box) {
    const double least = std::min(geometry.tile_width, geometry.tile_height) / 2.0;
    return box.width > 0 || box.height > 0 ? box : Rect{box.x - least / 2, box.y - least, least, least};
}

void add_label(Feature& feature, std::string_view text, const Rect& box) {
    if (feature.labels.size() < most_labels) feature.labels.push_back({std::string{text}, {box.centre().x, box.y}});
}

// The smoke test's boxes overlap many times over. They are rounded outwards, so nothing within reach is left out.
std::vector<Rect> simplified(const Geometry& geometry, std::span<const Rect> boxes) {
    if (boxes.empty()) return {};
    std::vector<Point> corners;
    for (const Rect& box : boxes) corners.insert(corners.end(), {{box.x, box.y}, {box.right(), box.bottom()}});
    const Rect all = bounds_of(corners);
    constexpr int most_steps = 64 << 20, longest_side = 1 << 20;
    double step = geometry.tile_height / 32.0;
    while ((all.width / step) * (all.height / step) > most_steps ||
           std::max(all.width, all.height) / step > longest_side)
        step *= 2;

    const Point origin{std::floor(all.x / step), std::floor(all.y / step)};
    std::vector<CellRect> cells(boxes.size());
    std::ranges::transform(boxes, cells.begin(), [&](const Rect& box) {
        return pixels_touched({box.x / step - origin.x, box.y / step - origin.y, box.width / step, box.height / step},
                              {0, 0, 2 * longest_side, 2 * longest_side});
    });
    std::vector<Rect> result;
    for (const CellRect& box : union_of(cells))
        result.push_back({(origin.x + box.x) * step, (origin.y + box.y) * step, box.width * step, box.height * step});
    return result;
}

Feature shape_objects(const Map& map, std::span<const PlacedLayer> layers, const Level& level) {
    std::unordered_set<std::optional<int>> markers;
    for (const auto* kind : {&level.starts, &level.goals, &level.coins})
        for (const Marker& marker : *kind) markers.insert(marker.object_id);
    Feature feature{"other shapes", rgb(0xaab4c4, 170), 0, 1};
    for (const PlacedLayer& placed : layers) {
        for (const Object& object : placed.layer->objects) {
            if (!object.visible || object.shape == Shape::tile || object.shape == Shape::text ||
                markers.contains(object.id))
                continue;
            std::vector<Point>& line = feature.lines.emplace_back(outline_of(map, object));
            for (Point& point : line) point = point + placed.appearance.offset;
            if (object.shape != Shape::polyline) line.push_back(line.front());
        }
    }
    return feature;
}

Feature collision_of(const Geometry& geometry, const Collision& collision, Role kind) {
    Feature feature = feature_for(kind);
    for (const CollisionBox& box : collision.boxes)
        if (box.kind == kind) feature.boxes.push_back(box.bounds);
    for (const CollisionShape& shape : collision.shapes)
        if (shape.kind == kind) (shape.closed ? feature.polygons : feature.lines).push_back(shape.points);
    if (geometry.orientation == Orientation::orthogonal) return feature;
    constexpr std::array coverages{Coverage::solid, Coverage::platform, Coverage::hazard, Coverage::ladder};
    collision.cells.for_each([&](Cell cell, Coverage coverage) {
        if (coverage == coverages[static_cast<std::size_t>(kind)]) feature.polygons.push_back(geometry.outline(cell));
    });
    return feature;
}

class MarkerFeature {
public:
    MarkerFeature(const Geometry& geometry, Role role) : feature{feature_for(role)}, geometry_{geometry} {}

    Rect add(const Marker& marker) {
        if (marker.outline.size() < 3) return feature.boxes.emplace_back(visible_box(geometry_, marker.bounds));
        return bounds_of(feature.polygons.emplace_back(marker.outline));
    }
    void add_labelled(const Marker& marker, std::string_view text) { add_label(feature, text, add(marker)); }
    void link(const Marker& from, const Marker& to) {
        feature.dashed_lines.push_back({from.bounds.centre(), to.bounds.centre()});
    }

    Feature feature;

private:
    const Geometry& geometry_;
};

void add_markers(std::vector<Feature>& features, const Geometry& geometry, const Level& level) {
    const auto add_all = [&](Role role, const auto& things, const auto& add_one) {
        MarkerFeature markers{geometry, role};
        for (const auto& thing : things) add_one(markers, thing);
        features.push_back(std::move(markers.feature));
    };
    add_all(Role::coin, level.coins, [](MarkerFeature& coins, const Marker& coin) { coins.add(coin); });
    add_all(Role::spring, level.springs,
            [](MarkerFeature& springs, const Spring& spring) { springs.add(spring.marker); });
    add_all(Role::teleport, level.teleports, [](MarkerFeature& teleports, const Teleport& teleport) {
        teleports.add(teleport.marker);
        teleports.link(teleport.marker, teleport.target);
    });
    add_all(Role::gate, level.gates, [](MarkerFeature& gates, const Gate& gate) {
        gates.add(gate.marker);
        gates.add_labelled(gate.key, "key");
        gates.link(gate.key, gate.marker);
    });
    add_all(Role::moving_platform, level.moving_platforms,
            [](MarkerFeature& platforms, const MovingPlatform& platform) {
                platforms.add(platform.marker);
                std::vector<Point>& path = platforms.feature.dashed_lines.emplace_back(platform.path);
                if (path.size() > 2) path.push_back(path.front());
            });
    add_all(Role::start, level.starts,
            [](MarkerFeature& starts, const Marker& start) { starts.add_labelled(start, "start"); });
    add_all(Role::goal, level.goals,
            [](MarkerFeature& goals, const Marker& goal) { goals.add_labelled(goal, "goal"); });
}

Point nearest_point(const Rect& box, Point to) {
    return {std::clamp(to.x, box.x, box.right()), std::clamp(to.y, box.y, box.bottom())};
}

// The shortest line from `body` to any of the goals, of which there must be at least one.
std::vector<Point> gap_to_goal(const Rect& body, std::span<const Marker> goals) {
    std::vector<Point> best;
    double least = HUGE_VAL;
    for (const Marker& goal : goals) {
        const Point to = nearest_point(goal.bounds, body.centre()), from = nearest_point(body, to);
        const double distance = std::hypot(to.x - from.x, to.y - from.y);
        if (distance < least) best = {from, to};
        least = std::min(least, distance);
    }
    return best;
}

// The middle of the body in each frame, in pieces that end where it is teleported.
std::vector<std::vector<Point>> route_of(const Track& body) {
    std::vector<std::vector<Point>> pieces;
    for (std::size_t frame = 0; frame < body.size(); ++frame) {
        const Rect& box = body[frame];
        if (frame == 0 || !box.grown(std::max(box.width, box.height)).touches(body[frame - 1])) pieces.emplace_back();
        pieces.back().push_back(box.centre());
    }
    return pieces;
}

void add_runs(std::vector<Feature>& features, const Level& level, std::span<const Recording> runs) {
    Feature route{"route", rgb(0xffffff)}, nearest{"nearest to the goal", rgb(0xff9a4d), 110};
    Feature attempt{"best attempt", rgb(0xffc79a)}, trap{"way into a trap", rgb(0xf472b6), 110};
    for (const Recording& run : runs) {
        std::ranges::move(route_of(run.body), std::back_inserter((run.ends_in_trap ? trap
                                                                  : run.nearest    ? attempt
                                                                                   : route)
                                                                     .lines));
        if (run.ends_in_trap && !run.body.empty()) add_label(trap, "trapped", trap.boxes.emplace_back(run.body.back()));
        if (!run.nearest) continue;
        add_label(nearest, run.obstacle.empty() ? "gets this far" : run.obstacle,
                  nearest.boxes.emplace_back(*run.nearest));
        if (!level.goals.empty()) nearest.dashed_lines.push_back(gap_to_goal(*run.nearest, level.goals));
    }
    features.insert(features.end(), {trap, route, attempt, nearest});
}

}  // namespace

std::vector<Feature> overlay_of(const Map& map, std::span<const PlacedLayer> layers, const Level& level,
                                const Annotations& annotations) {
    std::vector<Feature> features;
    features.push_back({"within reach", rgb(0x38bdf8), 70, 1, simplified(map.geometry, annotations.reachable)});
    features.push_back(shape_objects(map, layers, level));
    for (const Role kind : collision_roles) features.push_back(collision_of(map.geometry, level.collision, kind));
    add_markers(features, map.geometry, level);
    add_runs(features, level, annotations.runs);
    std::erase_if(features, [](const Feature& feature) { return !feature.has_area() && feature.lines.empty(); });
    return features;
}

std::optional<Rect> place_of(const Map& map, const Finding& finding) {
    if (!finding.cell) return std::nullopt;
    return bounds_of(map.geometry.outline({(*finding.cell)[0], (*finding.cell)[1]}));
}

}  // namespace tilec
