#pragma once

#include "level/conventions.hpp"

namespace tilec {

// A tile, object or shape at one place in the level.
struct PlacedThing {
    Marker marker;
    const Properties& properties;
    std::span<const Description> described;  // What the script says of it.
    Point origin;                            // Where the script's paths count from.
    std::optional<Rect> body;                // The box around its collision shapes, if it has any.
};

// Builds markers and mechanics from descriptions, and reports those that lack something.
class MechanicBuilder {
public:
    MechanicBuilder(const Map& map, const LevelSettings& settings, ObjectIndex& objects, Conventions& conventions,
                    DerivedLevel& derived)
        : map_{map}, settings_{settings}, objects_{objects}, conventions_{conventions}, level_{derived.level},
          provenance_{derived.provenance} {}

    // Returns what is left to collide as: a gate with no key is a wall, and a platform with no path stands still.
    Roles add(Roles roles, const PlacedThing& thing);
    // The marker of an object, with its source.
    Marker marker_for(ObjectIndex::Entry entry);
    // Call it once all things are added.
    void finish();

private:
    Description description_of(Role role, const PlacedThing& thing);
    void report(Role role, const Marker& marker, std::string_view lack, std::string remedy);
    std::optional<double> speed_of(const Description& description, const Marker& marker);
    std::optional<Marker> find(const Link& link, const Marker& asker);
    std::optional<Marker> linked(Role role, const Marker& marker, const std::optional<Link>& link,
                                 const std::string& name);
    std::optional<MovingPlatform> motion_of(const Description& description, const Marker& marker);
    void set_blink(const Description& description, MovingHazard& hazard);

    void add_goal(const PlacedThing& thing);
    Roles add_moving_platform(const PlacedThing& thing, Roles roles);
    Roles add_moving_hazard(const PlacedThing& thing, Roles roles);
    Roles add_breakable(const PlacedThing& thing);

    const Map& map_;
    const LevelSettings& settings_;
    ObjectIndex& objects_;
    Conventions& conventions_;
    Level& level_;
    Provenance& provenance_;
    std::optional<std::vector<Link>> needs_;  // What all the goals so far need.
};

}  // namespace tilec
