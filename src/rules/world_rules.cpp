#include "rules/world_rules.hpp"

#include "base/text.hpp"
#include "rules/rules.hpp"

#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace tilec {
namespace {

// The parallelogram that a map fills. Maps whose cells fit together have footprints that only touch, although their
// boxes overlap unless they are orthogonal.
struct Footprint {
    const MapWorld::Entry* entry;
    Point origin, across, down;

    std::array<Point, 4> corners() const { return {origin, origin + across, origin + across + down, origin + down}; }
    Rect box() const { return bounds_of(corners()); }
};

Footprint footprint_of(const MapWorld::Entry& entry, const Geometry& map) {
    // The pattern of cells repeats after two of them in every orientation.
    const auto side = [&](Cell two_cells, int count) {
        const Point step = map.centre(two_cells) - map.centre({0, 0});
        return Point{step.x * count / 2, step.y * count / 2};
    };
    const Point origin = Point{entry.bounds.x, entry.bounds.y} + map.project({});
    return {&entry, origin, side({2, 0}, map.width), side({0, 2}, map.height)};
}

// How far one must move to clear the other; 0 or less if they are apart. This is the separating axis test.
double overlap_depth(const Footprint& a, const Footprint& b) {
    double least = std::numeric_limits<double>::infinity();
    for (const Point side : {a.across, a.down, b.across, b.down}) {
        const double length = std::hypot(side.x, side.y);
        if (length == 0) return 0;
        const auto shadow = [&](const Footprint& footprint) {
            std::array<Point, 4> points = footprint.corners();
            for (Point& point : points) point = {(point.x * side.y - point.y * side.x) / length, 0};
            return bounds_of(points);
        };
        least = std::min({least, shadow(a).right() - shadow(b).x, shadow(b).right() - shadow(a).x});
    }
    return least;
}

std::string name_in(const MapWorld& world, const MapWorld::Entry& entry) {
    return quote(relative_text(to_path(entry.file), to_path(world.file).parent_path()));
}

void check_overlaps(const MapWorld& world, std::vector<Footprint> maps, FindingsLog& log) {
    constexpr double rounding = 0.75;  // Places in a world are whole pixels, but half a cell may not be.
    std::ranges::stable_sort(maps, {}, [](const Footprint& map) { return map.box().x; });
    for (auto a = maps.begin(); a != maps.end(); ++a) {
        const Rect box = a->box();
        for (auto b = a + 1; b != maps.end() && b->box().x < box.right(); ++b) {
            if (!box.touches(b->box()) || a->entry->file == b->entry->file) continue;
            const double depth = overlap_depth(*a, *b);
            if (depth < rounding) continue;
            log.add({Code::world_overlap,
                     {world.file, std::max(a->entry->line, b->entry->line)},
                     fmt::format("the maps {} and {} overlap by {} pixels", name_in(world, *a->entry),
                                 name_in(world, *b->entry), brief(depth)),
                     "Move one of them."});
            break;  // One finding for each map is enough, and keeps a pile of maps from taking quadratic time.
        }
    }
}

}  // namespace

void check_world(const Disk& disk, const MapWorld& world, const std::map<std::string, Geometry>& geometries,
                 FindingsLog& log) {
    for (const Finding& problem : world.problems) log.add(problem);
    std::vector<Footprint> maps;
    for (const MapWorld::Entry& entry : world.maps) {
        const Location where{world.file, entry.line};
        const auto found = disk.find_ignoring_case(to_path(entry.file));
        if (!found) {
            log.add({Code::file_missing, where, fmt::format("the map {} is not there", name_in(world, entry)),
                     "Put it back, or take it out of the world."});
            continue;
        }
        if (to_text(*found) != entry.file)
            log.add({Code::file_case, where,
                     fmt::format("the map {} differs in letter case from its file", name_in(world, entry)),
                     "Rename one to match the other."});
        // Tiled uses the map's real size; the one in the world may be stale.
        const auto geometry = geometries.find(to_text(*found));
        const Rect& stated = entry.bounds;
        maps.push_back(geometry != geometries.end()
                           ? footprint_of(entry, geometry->second)
                           : Footprint{&entry, {stated.x, stated.y}, {stated.width, 0}, {0, stated.height}});
    }
    check_overlaps(world, std::move(maps), log);
}

}  // namespace tilec
