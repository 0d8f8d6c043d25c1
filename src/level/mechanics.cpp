#include "level/mechanics.hpp"

#include "base/text.hpp"

#include <cmath>
#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

constexpr double longest_blink = 3600;  // In seconds.

std::string_view outcome_for(Role role) {
    switch (role) {
    case Role::gate: return "it never opens";
    case Role::breakable: return "it never breaks";
    case Role::goal: return "it counts without that";
    case Role::hazard:
    case Role::enemy:
    case Role::moving_platform: return "it stands still";
    default: return "it does nothing";
    }
}

Marker with_bounds(Marker marker, const Rect& bounds) {
    marker.bounds = bounds;
    marker.outline.clear();
    return marker;
}

std::string link_text(const Link& link) {
    const auto* id = std::get_if<std::int64_t>(&link);
    return id ? std::to_string(*id) : quote(std::get<std::string>(link));
}

}  // namespace

void MechanicBuilder::report(Role role, const Marker& marker, std::string_view lack, std::string remedy) {
    provenance_.problems.push_back({{Code::mechanic_invalid, map_.at(provenance_.of(marker).line),
                                     fmt::format("the {} at column {}, row {} has no {}, so in the smoke test {}",
                                                 name_of(role), marker.cell.x, marker.cell.y, lack, outcome_for(role)),
                                     std::move(remedy), std::array{marker.cell.x, marker.cell.y}},
                                    provenance_.of(marker)});
}

Description MechanicBuilder::description_of(Role role, const PlacedThing& thing) {
    const auto given = std::ranges::find(thing.described, role, &Description::role);
    Description description = given == thing.described.end() ? Description{role} : *given;
    description.bounds.reset();  // The marker has them already.
    for (Point& point : description.path) point = point + thing.origin;
    conventions_.complete(description, thing.marker.bounds, thing.properties, provenance_.of(thing.marker).object);
    return description;
}

std::optional<double> MechanicBuilder::speed_of(const Description& description, const Marker& marker) {
    const double speed = settings_.units.convert(description.speed.value_or(0), Quantity::speed);
    if (speed > 0 && speed <= max_speed) return speed;
    const Role role = *description.role;
    report(role, marker, "usable speed",
           fmt::format("Give it a property {} of up to {} pixels a second, or set mechanics.{}_speed.",
                       quote(settings_.mechanics.speed_property), max_speed,
                       role == Role::spring            ? "spring"
                       : role == Role::moving_platform ? "platform"
                                                       : "hazard"));
    return std::nullopt;
}

Marker MechanicBuilder::marker_for(ObjectIndex::Entry entry) {
    Marker marker = marker_of(map_, *entry.layer, *entry.object);
    provenance_.attach(marker, {entry.object->line, entry.layer->layer, entry.object});
    return marker;
}

std::optional<Marker> MechanicBuilder::find(const Link& link, const Marker& asker) {
    if (const auto* place = std::get_if<Rect>(&link))
        return Marker{.bounds = *place, .cell = map_.geometry.cell_at(place->centre()), .source = asker.source};
    const ObjectIndex::Entry entry = objects_.find(link, provenance_.of(asker).object);
    return entry ? std::optional{marker_for(entry)} : std::nullopt;
}

std::optional<Marker> MechanicBuilder::linked(Role role, const Marker& marker, const std::optional<Link>& link,
                                              const std::string& name) {
    std::optional<Marker> found = link ? find(*link, marker) : std::nullopt;
    if (!found)
        report(role, marker, quote(name),
               fmt::format("Give it an object property {} that points to an object of this map.", quote(name)));
    return found;
}

void MechanicBuilder::add_goal(const PlacedThing& thing) {
    const Marker& goal = level_.goals.emplace_back(thing.marker);
    std::vector<Link> needs = description_of(Role::goal, thing).needs;
    std::erase_if(needs, [&](const Link& link) {
        // A number in plain text is more likely a count than an id.
        const auto* name = std::get_if<std::string>(&link);
        if (name ? !objects_.named(*name).empty() : std::holds_alternative<Rect>(link) || objects_.find(link, nullptr))
            return false;
        report(Role::goal, goal, fmt::format("object {} for its 'needs'", link_text(link)),
               "Name objects of this map, with commas between them.");
        return true;
    });
    if (!needs_) needs_ = needs;
    if (std::ranges::is_permutation(needs, *needs_)) return;
    std::erase_if(*needs_, [&](const Link& link) { return std::ranges::count(needs, link) == 0; });
    provenance_.problems.push_back(
        {{Code::mechanic_invalid, map_.at(provenance_.of(goal).line),
          "the goals need different things, so the smoke test asks only for what they all need",
          "Give them the same 'needs', or put a gate before the goal that needs more.",
          std::array{goal.cell.x, goal.cell.y}},
         provenance_.of(goal)});
}

void MechanicBuilder::finish() {
    if (!needs_) return;
    std::set<int> listed;
    for (const Marker& need : level_.goal_needs) listed.insert(need.object_id.value_or(0));
    for (const Marker& goal : level_.goals) listed.insert(goal.object_id.value_or(0));
    const auto add_object = [&](ObjectIndex::Entry entry) {
        if (listed.insert(entry.object->id).second) level_.goal_needs.push_back(marker_for(entry));
    };
    for (const Link& link : *needs_) {
        const auto* name = std::get_if<std::string>(&link);
        if (name) std::ranges::for_each(objects_.named(*name), add_object);
        else if (const auto entry = objects_.find(link, nullptr)) add_object(entry);
        else if (auto place = find(link, level_.goals.front())) level_.goal_needs.push_back(std::move(*place));
    }
}

// Nothing if the motion is not known. A path of one point is known: the thing stays there.
std::optional<MovingPlatform> MechanicBuilder::motion_of(const Description& description, const Marker& marker) {
    if (description.path.empty()) return std::nullopt;
    const std::optional<double> speed = description.path.size() == 1 ? 1 : speed_of(description, marker);
    if (!speed) return std::nullopt;
    const double phase = description.phase.value_or(0);
    if (!(phase >= 0 && phase <= 1)) {
        report(*description.role, marker, "usable 'phase'",
               "Give it the part of its path that lies behind it, from 0 to 1.");
        return std::nullopt;
    }
    return MovingPlatform{description.bounds ? with_bounds(marker, *description.bounds) : marker, description.path,
                          *speed, phase, description.solid.value_or(false)};
}

void MechanicBuilder::set_blink(const Description& description, MovingHazard& hazard) {
    const auto seconds = [&](std::optional<double> time) {
        return settings_.units.convert(time.value_or(0), Quantity::time);
    };
    const double on = seconds(description.on_time), off = seconds(description.off_time),
                 offset = seconds(description.time_offset);
    if (on == 0 && off == 0) return;
    if (!(on > 0 && on <= longest_blink && off > 0 && off <= longest_blink && std::isfinite(offset))) {
        provenance_.frozen.push_back({Role::hazard, hazard.marker.cell, provenance_.of(hazard.marker)});
        return report(Role::hazard, hazard.marker, "usable 'on_time' and 'off_time'",
                      "Give it both, each above 0 and at most an hour.");
    }
    hazard.on_time = on;
    hazard.off_time = off;
    hazard.time_offset = std::fmod(std::fmod(offset, on + off) + on + off, on + off);
}

Roles MechanicBuilder::add_moving_platform(const PlacedThing& thing, Roles roles) {
    constexpr Role role = Role::moving_platform;
    const Description description = description_of(role, thing);
    if (description.path.empty())
        report(role, thing.marker, quote(settings_.mechanics.path_property),
               fmt::format("Give it an object property {} that points to a polyline, or give the two one name.",
                           quote(settings_.mechanics.path_property)));
    std::optional<MovingPlatform> platform = motion_of(description, thing.marker);
    const bool is_solid = description.solid.value_or(false) || roles.has(Role::solid);
    if (!platform) {
        provenance_.frozen.push_back({role, thing.marker.cell, provenance_.of(thing.marker)});
        return Roles{is_solid ? Role::solid : Role::platform};
    }
    platform->is_solid = is_solid;
    level_.moving_platforms.push_back(std::move(*platform));
    return {};
}

Roles MechanicBuilder::add_moving_hazard(const PlacedThing& thing, Roles roles) {
    const Role role = roles.has(Role::moving_platform) ? Role::moving_platform
                      : roles.has(Role::enemy)         ? Role::enemy
                                                       : Role::hazard;
    const Description description = description_of(role, thing);
    const std::optional<MovingPlatform> motion = motion_of(description, thing.marker);
    MovingHazard hazard =
        motion ? MovingHazard{motion->marker, motion->path, motion->speed, motion->phase} : MovingHazard{thing.marker};
    if (thing.body && !description.bounds) {
        const Point shift{thing.body->x - hazard.marker.bounds.x, thing.body->y - hazard.marker.bounds.y};
        for (Point& point : hazard.path) point = point + shift;
        hazard.marker = with_bounds(hazard.marker, *thing.body);
    }
    set_blink(description, hazard);
    const double bounce = settings_.units.convert(description.bounce_speed.value_or(0), Quantity::speed);
    if (bounce >= 0 && bounce <= max_speed) hazard.bounce_speed = bounce;
    else
        report(Role::spring, thing.marker, "usable 'bounce_speed'",
               fmt::format("Give it up to {} pixels a second.", max_speed));

    const Property* path = find_property(thing.properties, settings_.mechanics.path_property);
    if (description.path.empty() &&
        (role == Role::moving_platform || (path && path->type == PropertyType::object && path->is_true())))
        report(role, thing.marker, quote(settings_.mechanics.path_property),
               "Point that property to a polyline of this map.");
    const bool only_blinks =
        (description.on_time || description.off_time) && description.speed.value_or(0) == 0 && description.path.empty();
    if (!motion && !only_blinks) provenance_.frozen.push_back({role, thing.marker.cell, provenance_.of(thing.marker)});

    // Ground that stays in place is still ground.
    Roles ground;
    for (const Role kind : {Role::solid, Role::platform})
        if (!motion && roles.has(kind)) ground.add(kind);
    if (!motion && hazard.on_time == 0 && hazard.bounce_speed == 0) {
        ground.add(Role::hazard);
        return ground;
    }
    // A body never overlaps a solid, so the hazard must reach past its faces.
    if (ground.has(Role::solid)) hazard.marker = with_bounds(hazard.marker, hazard.marker.bounds.grown(0.5));
    level_.moving_hazards.push_back(std::move(hazard));
    return ground;
}

Roles MechanicBuilder::add_breakable(const PlacedThing& thing) {
    const std::optional<BreakBy> by = description_of(Role::breakable, thing).breaks_by;
    if (by) level_.breakables.push_back({thing.body ? with_bounds(thing.marker, *thing.body) : thing.marker, *by});
    else
        report(Role::breakable, thing.marker, "usable 'breaks_by'",
               fmt::format("Give it that property, or set mechanics.breaks_by: {}.", join(names_of<BreakBy>, ", ")));
    return by ? Roles{} : Roles{Role::solid};
}

Roles MechanicBuilder::add(Roles roles, const PlacedThing& thing) {
    const Marker& marker = thing.marker;
    if (roles.has(Role::start)) level_.starts.push_back(at_feet(map_.geometry, marker, settings_));
    if (roles.has(Role::goal)) add_goal(thing);
    if (roles.has(Role::coin)) level_.coins.push_back(marker);
    if (roles.has(Role::needed)) level_.goal_needs.push_back(marker);
    if (roles.has(Role::spring))
        if (const auto speed = speed_of(description_of(Role::spring, thing), marker))
            level_.springs.push_back({marker, *speed});
    if (roles.has(Role::teleport))
        if (auto target = linked(Role::teleport, marker, description_of(Role::teleport, thing).target,
                                 settings_.mechanics.target_property))
            level_.teleports.push_back({marker, std::move(*target)});

    if (roles.has(Role::gate)) {
        auto key = linked(Role::gate, marker, description_of(Role::gate, thing).key, settings_.mechanics.key_property);
        if (key) level_.gates.push_back({marker, std::move(*key)});
        return key ? Roles{} : Roles{Role::solid};
    }
    if (roles.has(Role::breakable)) return add_breakable(thing);
    if (roles.has(Role::enemy) || (roles.has(Role::hazard) && (roles.has(Role::moving_platform) || roles.has_motion())))
        return add_moving_hazard(thing, roles);
    return roles.has(Role::moving_platform) ? add_moving_platform(thing, roles) : roles;
}

}  // namespace tilec
