#pragma once

#include "level/markers.hpp"

namespace tilec {

// Reads the properties of springs, teleports, gates and moving platforms, and adds them to a level.
class MechanicReader {
public:
    MechanicReader(const Map& map, const MechanicSettings& settings, ObjectIndex& objects, DerivedLevel& derived)
        : map_{map}, settings_{settings}, objects_{objects}, level_{derived.level}, provenance_{derived.provenance} {}

    // The target, key or path that a subject with these roles points to, if any.
    const Object* link_of(Roles roles, const Subject& subject);
    // The marker of an object, with its source.
    Marker marker_for(ObjectIndex::Entry entry);
    // Returns what is left to collide as: a gate with no key is a wall, and a platform with no path stands still.
    Roles add(Roles roles, const Marker& marker, const Properties& properties);

private:
    std::optional<double> speed(Role role, const Marker& marker, const Properties& properties,
                                std::optional<double> fallback);
    ObjectIndex::Entry linked(Role role, const Marker& marker, const Properties& properties, const std::string& name);
    bool add_moving_platform(Marker marker, const Properties& properties);
    void report(Role role, const Marker& marker, std::string_view lack, std::string remedy);

    const Map& map_;
    const MechanicSettings& settings_;
    ObjectIndex& objects_;
    Level& level_;
    Provenance& provenance_;
};

}  // namespace tilec
