#include "map/layer.hpp"

namespace tilec {
namespace {

void flatten_into(std::vector<PlacedLayer>& out, const std::vector<Layer>& layers, const PlacedLayer& parent) {
    for (const Layer& layer : layers) {
        PlacedLayer placed{&layer, layer.appearance.inside(parent.appearance), parent.groups};
        if (layer.kind == LayerKind::group) {
            placed.groups.push_back(&layer);
            flatten_into(out, layer.layers, placed);
        } else {
            out.push_back(std::move(placed));
        }
    }
}

}  // namespace

Appearance Appearance::inside(const Appearance& group) const {
    return {.visible = visible && group.visible,
            .locked = locked || group.locked,
            .opacity = opacity * group.opacity,
            .tint = tint && group.tint ? multiply(*tint, *group.tint)
                    : tint             ? tint
                                       : group.tint,
            .offset = offset + group.offset,
            .parallax = {parallax.x * group.parallax.x, parallax.y * group.parallax.y}};
}

std::string PlacedLayer::path() const {
    std::string text;
    for (const Layer* group : groups) text += group->name + "/";
    return text + layer->name;
}

std::vector<PlacedLayer> flatten(const std::vector<Layer>& layers) {
    std::vector<PlacedLayer> out;
    flatten_into(out, layers, {});
    return out;
}

}  // namespace tilec
