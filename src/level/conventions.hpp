#pragma once

#include "level/markers.hpp"

namespace tilec {

// Fills in what a description leaves open: from the thing's properties, and then from the settings.
class Conventions {
public:
    Conventions(const Map& map, const LevelSettings& settings, ObjectIndex& objects)
        : map_{map}, settings_{settings}, mechanics_{settings.mechanics}, objects_{objects} {}

    // `box` is where the thing is, and `object` is null for a tile on a layer.
    void complete(Description& description, const Rect& box, const Properties& properties, const Object* object);

    // Whether a hazard says that it moves or blinks.
    bool has_motion(const Properties& properties, const Object* object);
    // The target or key that a teleport or gate points to, and the path of what moves. Null if there is none.
    const Object* link_of(Roles roles, const Subject& subject);
    const Object* path_of(Roles roles, const Subject& subject);

private:
    std::optional<Link> key_in(const Properties& properties) const;
    ObjectIndex::Entry line_of(const Properties& properties, const Object* object);
    void complete_motion(Description& description, Rect box, const Properties& properties, const Object* object);

    const Map& map_;
    const LevelSettings& settings_;
    const MechanicSettings& mechanics_;
    ObjectIndex& objects_;
};

// The numbers that a thing of the class `zone` has as properties.
ZoneEffect zone_in(const Properties& properties);

// Not a number if the property is there but holds none, so that it is reported and not passed over.
std::optional<double> number_in(const Properties& properties, std::string_view name);

}  // namespace tilec
