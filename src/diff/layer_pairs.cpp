#include "diff/layer_pairs.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::vector<PlacedLayer> layers_and_groups(const Map& map) {
    std::vector<PlacedLayer> all = flatten(map.layers);
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::group && !(layer.class_name.empty() && layer.properties.empty()))
            all.push_back({&layer});
    });
    return all;
}

}  // namespace

Pairing<PlacedLayer> pair_layers(const Versions& versions) {
    Pairing pairing{layers_and_groups(*versions.maps[earlier]), layers_and_groups(*versions.maps[later])};
    const auto match = [&](const auto& likeness) {
        pairing.match([&](const PlacedLayer& placed, Version) {
            return fmt::format("{} {}", name_of(placed.layer->kind), likeness(placed));
        });
    };
    match([](const PlacedLayer& placed) { return fmt::format("{} {}", placed.layer->id, placed.path()); });
    match([](const PlacedLayer& placed) { return placed.path(); });
    match([](const PlacedLayer& placed) { return placed.layer->name; });
    match([](const PlacedLayer& placed) { return placed.layer->id; });
    return pairing;
}

std::string label_of(const PlacedLayer& placed) {
    return (placed.layer->kind == LayerKind::group ? "group " : "layer ") + quote(placed.path());
}

}  // namespace tilec
