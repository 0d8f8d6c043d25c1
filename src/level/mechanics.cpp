#include "level/mechanics.hpp"

#include "base/text.hpp"
#include "map/placement.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

// The middle line of a box, along its longer side.
std::vector<Point> track_of(const Rect& box) {
    const Point middle = box.centre();
    if (box.width >= box.height) return {{box.x, middle.y}, {box.right(), middle.y}};
    return {{middle.x, box.y}, {middle.x, box.bottom()}};
}

}  // namespace

void MechanicReader::report(Role role, const Marker& marker, std::string_view lack, std::string remedy) {
    const std::string_view outcome = role == Role::gate              ? "it never opens"
                                     : role == Role::moving_platform ? "it stands still"
                                                                     : "it does nothing";
    provenance_.problems.push_back({{Code::mechanic_invalid, map_.at(provenance_.of(marker).line),
                                     fmt::format("the {} at column {}, row {} has no {}, so in the smoke test {}",
                                                 name_of(role), marker.cell.x, marker.cell.y, lack, outcome),
                                     std::move(remedy), std::array{marker.cell.x, marker.cell.y}},
                                    provenance_.of(marker)});
}

std::optional<double> MechanicReader::speed(Role role, const Marker& marker, const Properties& properties,
                                            std::optional<double> fallback) {
    const Property* property = find_property(properties, settings_.speed_property);
    const std::optional<double> value = property ? property->number() : fallback;
    if (value && *value > 0 && *value <= max_speed) return value;
    report(role, marker, "usable speed",
           fmt::format("Give it a property {} in pixels a second, up to {}, or set mechanics.{}_speed.",
                       quote(settings_.speed_property), max_speed, role == Role::spring ? "spring" : "platform"));
    return std::nullopt;
}

ObjectIndex::Entry MechanicReader::linked(Role role, const Marker& marker, const Properties& properties,
                                          const std::string& name) {
    const Property* property = find_property(properties, name);
    const ObjectIndex::Entry entry =
        property ? objects_.named_by(*property, provenance_.of(marker).object) : ObjectIndex::Entry{};
    if (!entry)
        report(role, marker, quote(name),
               fmt::format("Give it an object property {} that points to an object of this map.", quote(name)));
    return entry;
}

Marker MechanicReader::marker_for(ObjectIndex::Entry entry) {
    Marker marker = marker_of(map_, *entry.layer, *entry.object);
    provenance_.attach(marker, {entry.object->line, entry.layer->layer, entry.object});
    return marker;
}

const Object* MechanicReader::link_of(Roles roles, const Subject& subject) {
    const std::string* name = roles.has(Role::teleport)          ? &settings_.target_property
                              : roles.has(Role::gate)            ? &settings_.key_property
                              : roles.has(Role::moving_platform) ? &settings_.path_property
                                                                 : nullptr;
    const Property* property = name ? find_property(*subject.properties, *name) : nullptr;
    return property ? objects_.named_by(*property, subject.object).object : nullptr;
}

bool MechanicReader::add_moving_platform(Marker marker, const Properties& properties) {
    constexpr Role role = Role::moving_platform;
    std::vector<Point> path;
    bool is_centre = settings_.path_is_centre;
    if (settings_.platform_size && !find_property(properties, settings_.path_property)) {
        path = track_of(marker.bounds);
        marker.bounds.width = settings_.platform_size->x;
        marker.bounds.height = settings_.platform_size->y;
        is_centre = true;
    } else if (const auto line = linked(role, marker, properties, settings_.path_property)) {
        path = outline_of(map_, *line.object);
        for (Point& point : path) point = point + line.layer->appearance.offset;
    }
    const auto usable_speed = path.empty() ? std::nullopt : speed(role, marker, properties, settings_.platform_speed);
    if (!usable_speed) return false;
    if (is_centre)
        for (Point& point : path) point = point - Point{marker.bounds.width / 2, marker.bounds.height / 2};
    if (settings_.path_returns)
        for (std::size_t i = path.size() - 1; i > 1; --i) path.push_back(path[i - 1]);
    level_.moving_platforms.push_back({std::move(marker), std::move(path), *usable_speed});
    return true;
}

Roles MechanicReader::add(Roles roles, const Marker& marker, const Properties& properties) {
    if (roles.has(Role::start)) level_.starts.push_back(marker);
    if (roles.has(Role::goal)) level_.goals.push_back(marker);
    if (roles.has(Role::coin)) level_.coins.push_back(marker);
    if (roles.has(Role::spring))
        if (const auto usable_speed = speed(Role::spring, marker, properties, settings_.spring_speed))
            level_.springs.push_back({marker, *usable_speed});
    if (roles.has(Role::teleport))
        if (const auto target = linked(Role::teleport, marker, properties, settings_.target_property))
            level_.teleports.push_back({marker, marker_for(target)});
    if (roles.has(Role::gate)) {
        if (const auto key = linked(Role::gate, marker, properties, settings_.key_property))
            level_.gates.push_back({marker, marker_for(key)});
        else roles.add(Role::solid);
    }
    if (roles.has(Role::moving_platform) && !add_moving_platform(marker, properties)) roles.add(Role::platform);
    return roles;
}

}  // namespace tilec
