#include "picture/overlay.hpp"

#include "map/placement.hpp"
#include "picture/bitmap.hpp"
#include "picture/box_union.hpp"
#include "picture/legend.hpp"
#include "picture/level_features.hpp"

#include <iterator>
#include <unordered_set>

namespace tilec {
namespace {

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
    Feature feature{legend::other_shapes};
    for (const PlacedLayer& placed : layers)
        for (const Object& object : placed.layer->objects)
            if (auto line = shape_line(map, placed, object); !line.empty() && !markers.contains(object.id))
                feature.lines.push_back(std::move(line));
    return feature;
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
    Feature route{legend::route}, attempt{legend::attempt}, trap{legend::trap};
    Feature nearest{legend::nearest}, barrier{legend::barrier};
    for (const Recording& run : runs) {
        Feature& way = run.ends_in_trap ? trap : run.nearest ? attempt : route;
        std::ranges::move(route_of(run.body), std::back_inserter(way.lines));
        if (run.ends_in_trap && !run.body.empty()) trap.add_label("trapped", trap.boxes.emplace_back(run.body.back()));
        if (run.barrier) barrier.add_label(run.barrier->text, barrier.boxes.emplace_back(run.barrier->place));
        if (!run.nearest) continue;
        nearest.add_label("gets this far", nearest.boxes.emplace_back(*run.nearest));
        if (!run.barrier && !level.goals.empty())
            nearest.dashed_lines.push_back(gap_to_goal(*run.nearest, level.goals));
    }
    features.insert(features.end(), {trap, route, attempt, nearest, barrier});
}

}  // namespace

std::vector<Feature> overlay_of(const Map& map, std::span<const PlacedLayer> layers, const Level& level,
                                const Annotations& annotations) {
    std::vector<Feature> features = annotations.maybe_solid;
    features.push_back({legend::within_reach, simplified(map.geometry, annotations.reachable)});
    features.push_back(shape_objects(map, layers, level));
    std::ranges::move(features_of(level), std::back_inserter(features));
    add_runs(features, level, annotations.runs);
    std::erase_if(features, [](const Feature& feature) { return !feature.has_area() && feature.lines.empty(); });
    return features;
}

std::vector<Point> shape_line(const Map& map, const PlacedLayer& layer, const Object& object) {
    if (!object.visible || object.shape == Shape::tile || object.shape == Shape::text) return {};
    std::vector<Point> line = outline_of(map, object);
    for (Point& point : line) point = point + layer.appearance.offset;
    if (object.shape != Shape::polyline && !line.empty()) line.push_back(line.front());
    return line;
}

std::optional<Rect> place_of(const Map& map, const Finding& finding) {
    if (!finding.cell) return std::nullopt;
    return bounds_of(map.geometry.outline({(*finding.cell)[0], (*finding.cell)[1]}));
}

}  // namespace tilec
