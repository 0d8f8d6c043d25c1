#include "base/text.hpp"
#include "rules/rules.hpp"

#include <cmath>
#include <fmt/core.h>

namespace tilec {
namespace {

void check_layers(const Map& map, const ProjectRules& rules, FindingsLog& log) {
    std::vector<const Layer*> layers;
    for_each_layer(map.layers, [&](const Layer& layer) { layers.push_back(&layer); });
    const auto find = [&](std::string_view name) {
        return std::ranges::find_if(layers, [&](const Layer* layer) { return equal_ignoring_case(layer->name, name); });
    };
    for (const std::string& name : rules.required_layers)
        if (find(name) == layers.end())
            log.add({Code::layer_missing, map.at(map.line), fmt::format("the map has no layer {}", quote(name)),
                     "Add the layer, or take it out of layers.required."});

    auto previous = layers.end();
    for (const std::string& name : rules.layer_order) {
        const auto layer = find(name);
        if (layer == layers.end()) continue;
        if (previous != layers.end() && layer < previous)
            log.add({Code::layer_order, map.at((*layer)->line),
                     fmt::format("layer {} is behind {}, but belongs in front of it", quote(name),
                                 quote((*previous)->name)),
                     "Raise it in Tiled's Layers view."},
                    *layer);
        previous = layer;
    }
}

void check_properties(const Map& map, const Layer& layer, const Object& object, const ClassRule& rule,
                      FindingsLog& log) {
    for (const auto& [name, type] : rule.properties) {
        const Property* property = find_property(object.properties, name);
        const bool fits = property && (!type || property->type == type ||
                                       (type == PropertyType::real && property->type == PropertyType::integer));
        if (fits) continue;
        log.add({Code::property_missing, map.at(object.line),
                 property ? fmt::format("property {} of {} is of type {}, not {}", quote(name), describe(object),
                                        name_of(property->type), name_of(*type))
                          : fmt::format("{} has no property {}", describe(object), quote(name)),
                 fmt::format("Give it a property {}{}.", quote(name),
                             type ? " of type " + std::string{name_of(*type)} : "")},
                {&layer, object});
    }
}

void check_class_is_allowed(const Map& map, const Layer& layer, const Object& object, const ProjectRules& rules,
                            FindingsLog& log) {
    std::vector<std::string_view> allowed{rules.allowed_classes->begin(), rules.allowed_classes->end()};
    for (const auto& declared : rules.classes) allowed.emplace_back(declared.first);
    if (std::ranges::any_of(allowed,
                            [&](std::string_view name) { return equal_ignoring_case(name, object.class_name); }))
        return;
    log.add(
        {Code::class_unknown, map.at(object.line),
         fmt::format("object {} has the class {}, which the project does not allow", object.id,
                     quote(object.class_name)),
         fmt::format("Change it{}, or add it to objects.allowed.",
                     allowed.empty() ? "" : " (the nearest is " + quote(nearest(object.class_name, allowed)) + ')')},
        {&layer, object});
}

void check_on_grid(const Map& map, const Layer& layer, const Object& object, const ProjectRules& rules,
                   FindingsLog& log) {
    const Geometry& geometry = map.geometry;
    const double half = geometry.is_staggered() ? 0.5 : 1;
    const Point step{
        rules.grid_step.value_or(
            half * (geometry.orientation == Orientation::isometric ? geometry.tile_height : geometry.tile_width)),
        rules.grid_step.value_or(half * geometry.tile_height)};
    const Point on{std::round(object.position.x / step.x) * step.x, std::round(object.position.y / step.y) * step.y};
    if (std::abs(on.x - object.position.x) < 1e-3 && std::abs(on.y - object.position.y) < 1e-3) return;
    log.add({Code::object_off_grid, map.at(object.line),
             fmt::format("{} is off the grid, at {}, {}", describe(object), object.position.x, object.position.y),
             fmt::format("Move it to {}, {}.", brief(on.x), brief(on.y))},
            {&layer, object});
}

void check_counts(const Map& map, const ProjectRules& rules, const std::map<std::string, std::vector<int>>& lines,
                  FindingsLog& log) {
    for (const auto& [name, rule] : rules.classes) {
        const std::vector<int>& found = lines.at(name);
        const std::string has =
            fmt::format("the map has {} of class {}", count_of(found.size(), "object"), quote(name));
        if (rule.min && std::ssize(found) < *rule.min)
            log.add({Code::class_count, map.at(map.line), fmt::format("{}, but needs at least {}", has, *rule.min),
                     "Add the missing ones."});
        if (rule.max && std::ssize(found) > *rule.max)
            log.add({Code::class_count, map.at(found[static_cast<std::size_t>(*rule.max)]),
                     fmt::format("{}, but may have at most {}", has, *rule.max), "Remove the extra ones."});
    }
}

void check_objects(const Map& map, const ProjectRules& rules, FindingsLog& log) {
    if (rules.classes.empty() && !rules.allowed_classes && !rules.all_on_grid && rules.on_grid.empty()) return;
    std::map<std::string, std::vector<int>> lines;
    for (const auto& declared : rules.classes) lines[declared.first];
    for (const PlacedLayer& placed : flatten(map.layers)) {
        const Layer& layer = *placed.layer;
        for (const Object& object : layer.objects) {
            if (rules.allowed_classes && !object.class_name.empty())
                check_class_is_allowed(map, layer, object, rules, log);
            if (rules.all_on_grid || matches_any(rules.on_grid, Subject::of_object(map, placed, object)))
                check_on_grid(map, layer, object, rules, log);
            for (const auto& [name, rule] : rules.classes) {
                if (!equal_ignoring_case(name, object.class_name)) continue;
                lines[name].push_back(object.line);
                check_properties(map, layer, object, rule, log);
            }
        }
    }
    check_counts(map, rules, lines, log);
}

void check_size(const Map& map, const ProjectRules& rules, FindingsLog& log) {
    const auto check = [&](std::string_view key, std::int64_t amount, std::optional<std::int64_t> limit) {
        if (limit && amount > *limit)
            log.add({Code::map_too_large, map.at(map.line),
                     fmt::format("limits.{} is {}, but this map has {}", key, *limit, amount),
                     "Make the map smaller, or raise the limit."});
    };
    std::int64_t layers = 0, objects = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        layers += layer.kind == LayerKind::group ? 0 : 1;
        objects += std::ssize(layer.objects);
    });
    const CellRect area = map.area();
    check("width", area.width, rules.max_width);
    check("height", area.height, rules.max_height);
    check("layers", layers, rules.max_layers);
    check("objects", objects, rules.max_objects);
    check("tilesets", std::ssize(map.tilesets), rules.max_tilesets);
}

}  // namespace

void check_project_rules(const Map& map, const ProjectRules& rules, FindingsLog& log) {
    check_layers(map, rules, log);
    check_objects(map, rules, log);
    check_size(map, rules, log);
}

}  // namespace tilec
