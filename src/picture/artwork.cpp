#include "picture/artwork.hpp"

#include "base/text.hpp"
#include "picture/sprite_maker.hpp"

#include <utility>

namespace tilec {
namespace {

Colour with_opacity(Colour colour, double opacity) {
    colour.alpha = static_cast<std::uint8_t>(colour.alpha * std::clamp(opacity, 0.0, 1.0));
    return colour;
}

std::vector<Sprite> object_sprites(const PlacedLayer& placed, SpriteMaker& maker) {
    std::vector<const Object*> objects;
    for (const Object& object : placed.layer->objects)
        if (object.visible) objects.push_back(&object);
    if (!placed.layer->draw_by_index)
        std::ranges::stable_sort(objects, {}, [](const Object* object) { return object->position.y; });
    std::vector<Sprite> sprites;
    for (const Object* object : objects) {
        if (std::optional<Sprite> sprite = maker.for_object(*object)) {
            sprite->tint = with_opacity(sprite->tint, object->opacity);
            sprites.push_back(*sprite);
        }
    }
    return sprites;
}

}  // namespace

Artwork::Artwork(const Disk& disk, const Map& map, std::span<const PlacedLayer> layers) : geometry_{map.geometry} {
    std::vector<const Image*> images;
    const auto need = [&](const Image* image) {
        if (image) images.push_back(image);
    };
    for (const PlacedLayer& placed : layers) {
        Gid previous;
        placed.layer->tiles.for_each([&](Cell, Gid gid) {
            if (gid != std::exchange(previous, gid) && tiles_.try_emplace(gid.bits()).second)
                need(image_shown(map, gid));
        });
        for (const Object& object : placed.layer->objects) need(image_shown(map, object.gid));
        need(&placed.layer->image);
    }
    images_.load(disk, images);

    SpriteMaker maker{map, images_};
    for (auto& [bits, sprite] : tiles_) {
        sprite = maker.for_cell(Gid{bits});
        const Rect box = sprite.bounds(sprite.placement);
        reach_ = std::max({reach_, -box.x, -box.y, box.right(), box.bottom()});
    }
    for (const PlacedLayer& placed : layers) {
        layers_.push_back({placed,
                           with_opacity(placed.appearance.tint.value_or(rgb(0xffffff)), placed.appearance.opacity),
                           from_name<Blend>(placed.layer->blend_mode).value_or(Blend::normal),
                           lines_in_drawing_order(map, placed.layer->tiles), object_sprites(placed, maker)});
        if (const std::optional<Sprite> image = maker.for_image_layer(*placed.layer))
            layers_.back().sprites.push_back(*image);
    }
}

void Artwork::for_each_sprite(const ArtLayer& layer, const Rect& region,
                              const std::function<void(const Sprite&, Point)>& visit) const {
    const Point offset = layer.placed.appearance.offset;
    for (const Sprite& sprite : layer.sprites) visit(sprite, offset);

    const Rect anchors = region.moved(Point{} - offset).grown(reach_);
    Gid previous;
    const Sprite* sprite = nullptr;
    for (const CellLine& line : layer.cells) {
        const std::array ends{geometry_.anchor(line.first), geometry_.anchor(line.cell(line.count - 1))};
        if (!anchors.touches(bounds_of(ends))) continue;
        for (int i = 0; i < line.count; ++i) {
            const Gid gid = line.gid(i);
            if (gid.empty()) continue;
            const Point anchor = geometry_.anchor(line.cell(i));
            if (!anchors.touches({anchor.x, anchor.y})) continue;
            if (gid != std::exchange(previous, gid)) sprite = &tiles_.at(gid.bits());
            visit(*sprite, anchor + offset);
        }
    }
}

bool is_named(const PlacedLayer& layer, std::string_view name) {
    const auto has_name = [&](const Layer* each) { return equal_ignoring_case(each->name, name); };
    return has_name(layer.layer) || std::ranges::any_of(layer.groups, has_name);
}

std::vector<PlacedLayer> visible_layers(const Map& map, std::span<const std::string> hidden_names) {
    std::vector<PlacedLayer> layers = flatten(map.layers);
    std::erase_if(layers, [&](const PlacedLayer& layer) {
        return !layer.appearance.visible ||
               std::ranges::any_of(hidden_names, [&](const std::string& name) { return is_named(layer, name); });
    });
    return layers;
}

}  // namespace tilec
