#include "picture/framing.hpp"

#include "picture/overlay.hpp"

#include <cmath>
#include <utility>

namespace tilec {
namespace {

// In cells.
constexpr Point close_up_size{40, 24};
constexpr double most_outside = 64;

Rect united(const Rect& a, const Rect& b) {
    return bounds_of(std::array<Point, 4>{{{a.x, a.y}, {a.right(), a.bottom()}, {b.x, b.y}, {b.right(), b.bottom()}}});
}

std::optional<Rect> place_of_failure(const Map& map, const Annotations& annotations, Point room) {
    for (const Recording& run : annotations.runs) {
        if (!run.barrier) continue;
        const Rect both = united(run.barrier->place, run.nearest.value_or(run.barrier->place));
        return both.width < room.x && both.height < room.y ? both : run.barrier->place;
    }
    for (const Recording& run : annotations.runs)
        if (run.nearest) return run.nearest;
    return annotations.findings.empty() ? std::nullopt : place_of(map, annotations.findings.front());
}

// Along one axis: the beginning and length of whole cells around `middle`, or all if that is not much more.
std::pair<double, double> window(double begin, double length, double middle, double wanted, int cell) {
    wanted = std::ceil(wanted / cell) * cell;
    if (length <= 1.5 * wanted) return {begin, length};
    return {std::clamp(std::round((middle - wanted / 2) / cell) * cell, begin, begin + length - wanted), wanted};
}

}  // namespace

Rect with_annotations(const Map& map, const Rect& map_region, const Annotations& annotations) {
    Rect all = map_region;
    for (const Recording& run : annotations.runs) {
        for (const Rect& body : run.body) all = united(all, body);
        if (run.nearest) all = united(all, *run.nearest);
    }
    const double width = map.geometry.tile_width, height = map.geometry.tile_height;
    for (const Finding& finding : annotations.findings)
        if (const std::optional<Rect> place = place_of(map, finding);
            place && !place->grown(-1).touches(map_region) && place->touches(map_region.grown(most_outside * height)))
            all = united(all, *place);

    // Whole cells, and one to spare.
    const auto extra = [](double outside, double cell) {
        return outside > 0.5 ? cell * std::min(std::ceil(outside / cell) + 1, most_outside) : 0;
    };
    const double left = extra(map_region.x - all.x, width), top = extra(map_region.y - all.y, height);
    return {map_region.x - left, map_region.y - top,
            left + map_region.width + extra(all.right() - map_region.right(), width),
            top + map_region.height + extra(all.bottom() - map_region.bottom(), height)};
}

std::optional<Rect> around_failure(const Map& map, const Rect& whole, const Annotations& annotations) {
    const Geometry& geometry = map.geometry;
    const Point size{close_up_size.x * geometry.tile_width, close_up_size.y * geometry.tile_height};
    const std::optional<Rect> place = annotations.has_failed ? place_of_failure(map, annotations, size) : std::nullopt;
    if (!place) return std::nullopt;
    // Both sides of a wide gap are shown.
    const auto [x, width] = window(whole.x, whole.width, place->centre().x, std::max(size.x, place->width + size.x / 2),
                                   geometry.tile_width);
    const auto [y, height] = window(whole.y, whole.height, place->centre().y,
                                    std::max(size.y, place->height + size.y / 2), geometry.tile_height);
    const Rect part{x, y, width, height};
    return part == whole ? std::nullopt : std::optional{part};
}

}  // namespace tilec
