#include "level/subject.hpp"

namespace tilec {

Subject Subject::of_object(const Map& map, const PlacedLayer& layer, const Object& object) {
    const TileRef tile = object.gid.empty() ? TileRef{} : map.tile(object.gid);
    return {&layer, &object, tile, object.class_name, object.name, &object.properties};
}

Subject Subject::of_tile(const Map& map, const PlacedLayer& layer, Gid gid) {
    Subject subject = of_layer(layer);
    subject.tile = map.tile(gid);
    const Tile* data = subject.tile.data();
    if (!data) return subject;
    // Tiled gives a tile no name, so users give it a property.
    const Property* name = find_property(data->properties, "name");
    const auto* text = name ? std::get_if<std::string>(&name->value) : nullptr;
    return {&layer, nullptr, subject.tile, data->class_name, text ? std::string_view{*text} : "", &data->properties};
}

Subject Subject::of_layer(const PlacedLayer& layer) {
    static const Properties none;
    return {.layer = &layer, .properties = &none};
}

std::span<const Object> Subject::tile_shapes() const {
    const Tile* data = tile.data();
    return data && data->shapes ? data->shapes->objects : std::span<const Object>{};
}

MapPart source_of(const Subject& subject) {
    const Layer* layer = subject.layer->layer;
    return {subject.object ? subject.object->line : layer->line, layer, subject.object};
}

}  // namespace tilec
