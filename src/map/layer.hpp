#pragma once

#include "base/compression.hpp"
#include "map/grid.hpp"
#include "map/image.hpp"
#include "map/object.hpp"

namespace tilec {

enum class LayerKind : std::uint8_t { tiles, objects, image, group };
template <>
inline constexpr auto names_of<LayerKind> = spellings("tiles", "objects", "image", "group");

enum class Encoding : std::uint8_t { csv, base64, xml };
template <>
inline constexpr auto names_of<Encoding> = spellings("csv", "base64", "xml");

// What a group hands down to the layers inside it.
struct Appearance {
    bool visible = true, locked = false;
    double opacity = 1;
    std::optional<Colour> tint;
    Point offset;
    Point parallax{1, 1};

    Appearance inside(const Appearance& group) const;
};

struct Layer {
    LayerKind kind = LayerKind::tiles;
    int id = 0;
    int line = 0;
    std::string name, class_name;
    std::string blend_mode = "normal";
    Appearance appearance;  // Its own; PlacedLayer has the total.
    Properties properties;
    Point unused_position;  // The x and y of other layers than tile layers: Tiled only keeps them, but games read them.

    // Tile layers. A legacy x and y are already added to the chunks.
    Grid<Gid> tiles;
    Encoding encoding = Encoding::csv;
    Compression compression = Compression::none;

    // Object layers
    std::vector<Object> objects;
    std::optional<Colour> colour;
    bool draw_by_index = false;  // Otherwise from the top down.

    // Image layers
    Image image;
    bool repeat_x = false, repeat_y = false;

    // Groups
    std::vector<Layer> layers;
};

// A layer that is not a group, as its groups leave it.
struct PlacedLayer {
    const Layer* layer = nullptr;
    Appearance appearance;
    std::vector<const Layer*> groups;  // Outermost first.

    // Its name after those of its groups: "world/ground".
    std::string path() const;
};

// In drawing order.
std::vector<PlacedLayer> flatten(const std::vector<Layer>& layers);

// Calls `visit` for each layer, const or not, a group before its children.
template <class Layers, class Visit>
void for_each_layer(Layers& layers, Visit&& visit) {
    for (auto& layer : layers) {
        visit(layer);
        for_each_layer(layer.layers, visit);
    }
}

}  // namespace tilec
