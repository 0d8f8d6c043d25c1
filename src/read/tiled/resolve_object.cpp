#include "read/tiled/resolve_object.hpp"

namespace tilec {

void apply_template_fields(Object& object) {
    object.stated.name = !object.name.empty();
    object.stated.size = object.width > 0 && object.height > 0;
    object.stated.gid = !object.gid.empty();
    if (!object.from_template) return;
    const Object& base = object.from_template->object;
    if (!object.stated.name) object.name = base.name;
    if (!object.stated.rotation) object.rotation = base.rotation;
    if (!object.stated.visible) object.visible = base.visible;
    if (!object.stated.opacity) object.opacity = base.opacity;
    if (!object.stated.size) {
        object.width = base.width;
        object.height = base.height;
    }
    if (!object.stated.shape) {
        object.shape = base.shape;
        object.points = base.points;
        object.text = base.text;
    }
    if (object.class_name.empty() && !base.class_name.empty()) {
        object.class_name = base.class_name;
        object.class_origin = Origin::from_template;
    }
}

void ObjectResolver::resolve(Object& object, const Tile* tile) {
    inheritance.complete_values(object.properties, folder);
    if (object.from_template) {
        inheritance.hand_down(object.properties, properties_of(*object.from_template), Origin::from_template);
        inheritance.count_copies(object.stated.shape ? 0 : std::ssize(object.points));
    }
    if (tile) {
        inheritance.hand_down(object.properties, tile->properties, Origin::from_tile);
        // The defaults are those of the object's class, which need not be its tile's.
        std::erase_if(object.properties, [](const Property& each) { return each.origin == Origin::from_class; });
        if (object.class_name.empty() && !tile->class_name.empty()) {
            object.class_name = tile->class_name;
            object.class_origin = Origin::from_tile;
        }
    }
    if (object.from_template || tile)
        inheritance.count_copies(Inheritance::weight_of(object.name) + Inheritance::weight_of(object.class_name));
    inheritance.apply_class(object.properties, object.class_name, Use::object);
}

const Properties& ObjectResolver::properties_of(const Template& base) {
    const auto [entry, is_new] = templates_.try_emplace(&base);
    if (is_new) {
        entry->second = base.object.properties;
        inheritance.complete_values(entry->second, to_path(base.file).parent_path());
    }
    return entry->second;
}

}  // namespace tilec
