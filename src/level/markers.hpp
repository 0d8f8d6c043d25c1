#pragma once

#include "level/level_settings.hpp"

#include <unordered_map>

namespace tilec {

// These leave Marker::source unset.
Marker marker_of(const Map& map, const PlacedLayer& layer, const Object& object);
Marker marker_of(const Geometry& geometry, Cell cell, Point offset = {});
Marker marker_of(const Geometry& geometry, std::vector<Point> outline, bool closed);
Marker marker_of(const Level& level, const Place& place, const LevelSettings& settings);
// A start that is a point, moved to where the feet are.
Marker at_feet(const Geometry& geometry, Marker start, const LevelSettings& settings);

// An object property gives an id, and plain text a name.
Link link_in(const Property& property);

// Finds a map's objects by id or by name. The index is built on first use.
class ObjectIndex {
public:
    struct Entry {
        const PlacedLayer* layer = nullptr;
        const Object* object = nullptr;

        explicit operator bool() const { return object != nullptr; }
    };

    explicit ObjectIndex(std::span<const PlacedLayer> layers) : layers_{layers} {}

    Entry with_id(std::int64_t id);
    // By id or by name; a name that no object has may be an id. Never `asker`, which may have that name too.
    Entry find(const Link& link, const Object* asker);
    std::span<const Entry> named(std::string_view name);
    // The nearest polyline or polygon that has the name of `object`, unless it is a line itself.
    Entry line_named_as(const Object& object);

private:
    void build();

    std::span<const PlacedLayer> layers_;
    bool built_ = false;
    std::unordered_map<std::int64_t, Entry> by_id_;
    std::unordered_map<std::string_view, std::vector<Entry>> by_name_, lines_by_name_;
};

}  // namespace tilec
