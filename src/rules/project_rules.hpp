#pragma once

#include "level/selector.hpp"

#include <map>

namespace tilec {

struct ClassRule {
    std::optional<std::int64_t> min, max;
    std::map<std::string, std::optional<PropertyType>> properties;  // Of any type where none is given.
};

// The rules that a project declares in tilec.toml.
struct ProjectRules {
    std::vector<std::string> required_layers, layer_order;
    std::optional<std::vector<std::string>> allowed_classes;
    std::map<std::string, ClassRule> classes;
    std::vector<Selector> on_grid;
    bool all_on_grid = false;
    std::optional<double> grid_step;  // In pixels; the map's cells if it is not set.
    std::optional<std::int64_t> max_width, max_height, max_layers, max_objects, max_tilesets, max_output_bytes;
};

}  // namespace tilec
