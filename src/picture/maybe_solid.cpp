#include "picture/maybe_solid.hpp"

#include "level/selector.hpp"
#include "map/placement.hpp"
#include "picture/legend.hpp"

#include <functional>
#include <unordered_map>

namespace tilec {
namespace {

void add_cell(Feature& feature, const Geometry& geometry, Cell cell, Point offset) {
    if (geometry.orientation != Orientation::orthogonal) {
        for (Point& corner : feature.polygons.emplace_back(geometry.outline(cell))) corner = corner + offset;
        return;
    }
    const Rect box = geometry.bounds({cell.x, cell.y, 1, 1}).moved(offset);
    Rect* const last = feature.boxes.empty() ? nullptr : &feature.boxes.back();
    if (last && last->y == box.y && last->right() == box.x) last->width += box.width;
    else feature.boxes.push_back(box);
}

Feature things_that(const Map& map, std::string name, const std::function<bool(const Subject&)>& matches) {
    Feature feature{.subject = std::move(name)};
    for (const PlacedLayer& placed : flatten(map.layers)) {
        std::unordered_map<std::uint32_t, bool> answers;  // By gid.
        placed.layer->tiles.for_each([&](Cell cell, Gid gid) {
            const auto [answer, is_new] = answers.try_emplace(gid.bits());
            if (is_new) answer->second = matches(Subject::of_tile(map, placed, gid));
            if (answer->second) add_cell(feature, map.geometry, cell, placed.appearance.offset);
        });
        for (const Object& object : placed.layer->objects) {
            if (!matches(Subject::of_object(map, placed, object))) continue;
            auto& shapes = object.shape == Shape::polyline ? feature.lines : feature.polygons;
            for (Point& corner : shapes.emplace_back(outline_of(map, object)))
                corner = corner + placed.appearance.offset;
        }
    }
    return feature;
}

// The fullest first. A layer that fills the map or has parallax is a backdrop.
std::vector<const Layer*> partly_filled_layers(const Map& map) {
    std::vector<std::pair<std::int64_t, const Layer*>> counted;
    for (const PlacedLayer& placed : flatten(map.layers)) {
        std::int64_t cells = 0;
        placed.layer->tiles.for_each([&](Cell, Gid) { ++cells; });
        if (cells > 0 && cells < map.area().count() && !has_parallax(placed)) counted.emplace_back(cells, placed.layer);
    }
    std::ranges::stable_sort(counted, std::greater{}, [](const auto& entry) { return entry.first; });
    std::vector<const Layer*> layers(counted.size());
    std::ranges::transform(counted, layers.begin(), [](const auto& entry) { return entry.second; });
    return layers;
}

}  // namespace

std::vector<Feature> find_maybe_solid(const Map& map, const Provenance& provenance) {
    std::vector<Feature> features;
    const auto add = [&](const std::string& name, const std::function<bool(const Subject&)>& matches) {
        if (features.size() == legend::maybe_solid.size()) return;
        features.push_back(things_that(map, name, matches));
        features.back().style = legend::maybe_solid[features.size() - 1];
    };
    for (const Candidate& candidate : provenance.candidates)
        if (std::ranges::count(candidate.roles, Role::solid) > 0)
            add(candidate.selector, std::bind_front(&Selector::matches, Selector{candidate.selector}));
    if (!features.empty()) return features;
    for (const Layer* layer : partly_filled_layers(map))
        add("layer:" + layer->name, [&](const Subject& subject) { return subject.layer->layer == layer; });
    return features;
}

}  // namespace tilec
