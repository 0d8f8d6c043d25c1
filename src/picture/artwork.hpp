#pragma once

#include "picture/cell_order.hpp"
#include "picture/image_store.hpp"
#include "picture/sprite.hpp"

#include <functional>

namespace tilec {

// One layer, ready to be drawn.
struct ArtLayer {
    PlacedLayer placed;
    Colour tint;  // With the layer's opacity in its alpha.
    Blend blend = Blend::normal;
    std::vector<CellLine> cells;
    std::vector<Sprite> sprites;  // Its objects or its image, in drawing order.

    bool is_blank() const { return cells.empty() && sprites.empty(); }
};

// What a map looks like: its layers as sprites. It points into the map, which must outlive it.
class Artwork {
public:
    // Decodes the images that `layers` show, and no others.
    Artwork(const Disk& disk, const Map& map, std::span<const PlacedLayer> layers);

    const std::vector<ArtLayer>& layers() const { return layers_; }
    const std::vector<std::string>& notices() const { return images_.notices(); }

    // Calls `visit(sprite, where)` in drawing order, at least for all that touch `region` of the screen.
    void for_each_sprite(const ArtLayer& layer, const Rect& region,
                         const std::function<void(const Sprite&, Point)>& visit) const;

private:
    Geometry geometry_;
    ImageStore images_;
    std::vector<ArtLayer> layers_;
    std::unordered_map<std::uint32_t, Sprite> tiles_;  // By gid, flips included.
    double reach_ = 0;                                 // How far a tile can stick out from its anchor.
};

// Whether the layer, or a group around it, has this name in any letter case.
bool is_named(const PlacedLayer& layer, std::string_view name);
// In drawing order: those that are visible in Tiled and have none of these names.
std::vector<PlacedLayer> visible_layers(const Map& map, std::span<const std::string> hidden_names);

}  // namespace tilec
