#pragma once

#include "level/level_settings.hpp"

#include <unordered_map>

namespace tilec {

// These leave Marker::source unset.
Marker marker_of(const Map& map, const PlacedLayer& layer, const Object& object);
Marker marker_of(const Geometry& geometry, Cell cell, Point offset = {});
Marker marker_of(const Geometry& geometry, std::vector<Point> outline, bool closed);
Marker marker_of(const Level& level, const Place& place);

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
    // By an object property's id or, where a game uses plain strings, by name: never `asker`, which may have that name
    // too.
    Entry named_by(const Property& reference, const Object* asker);

private:
    void build();

    std::span<const PlacedLayer> layers_;
    bool built_ = false;
    std::unordered_map<std::int64_t, Entry> by_id_;
    std::unordered_map<std::string_view, std::vector<Entry>> by_name_;
};

}  // namespace tilec
