#include "level/conventions.hpp"

#include "base/text.hpp"
#include "level/arcade_motion.hpp"
#include "map/placement.hpp"

#include <limits>

namespace tilec {
namespace {

// The middle line of a box, along its longer side.
std::vector<Point> track_of(const Rect& box) {
    const Point middle = box.centre();
    if (box.width >= box.height) return {{box.x, middle.y}, {box.right(), middle.y}};
    return {{middle.x, box.y}, {middle.x, box.bottom()}};
}

template <class Value>
void fill_in(std::optional<Value>& open, const std::optional<Value>& with) {
    if (!open) open = with;
}

std::optional<Link> link_named(const Properties& properties, std::string_view name) {
    const Property* property = find_property(properties, name);
    return property ? std::optional{link_in(*property)} : std::nullopt;
}

// Tiled gives an object property that points nowhere the value 0.
bool is_blank(const Link& link) {
    return link == Link{std::int64_t{0}} || link == Link{std::string{}};
}

// One object, a list of them, or names with commas between them.
std::vector<Link> links_in(const Property& property) {
    const std::string text = property.text();
    std::vector<Link> links;
    if (const auto* items = std::get_if<Properties>(&property.value))
        std::ranges::transform(*items, std::back_inserter(links), link_in);
    else if (property.type == PropertyType::object) links.push_back(link_in(property));
    else
        for (const std::string_view name : split(text, ',')) links.emplace_back(std::string{trim(name)});
    std::erase_if(links, is_blank);
    return links;
}

}  // namespace

std::optional<double> number_in(const Properties& properties, std::string_view name) {
    const Property* property = find_property(properties, name);
    if (!property) return std::nullopt;
    return property->number().value_or(std::numeric_limits<double>::quiet_NaN());
}

ZoneEffect zone_in(const Properties& properties) {
    ZoneEffect zone{.push = {number_in(properties, "push_x").value_or(0), number_in(properties, "push_y").value_or(0)},
                    .swim_speed = number_in(properties, "swim_speed")};
    for_each_player_field([&]<class Type>(const PlayerField& field, std::optional<Type> PlayerSettings::*member) {
        const Property* property = field.may_vary ? find_property(properties, field.name) : nullptr;
        if (!property) return;
        if constexpr (std::is_same_v<Type, bool>) zone.player.*member = property->is_true();
        else if constexpr (std::is_same_v<Type, double>) zone.player.*member = number_in(properties, field.name);
        else {
            const double count = property->number().value_or(-1);
            zone.player.*member = count >= field.least && count <= field.most ? static_cast<int>(count) : -1;
        }
    });
    return zone;
}

std::optional<Link> Conventions::key_in(const Properties& properties) const {
    const std::optional<Link> key = link_named(properties, mechanics_.key_property);
    return key && !is_blank(*key) ? key : link_named(properties, "switch");
}

ObjectIndex::Entry Conventions::line_of(const Properties& properties, const Object* object) {
    if (const auto link = link_named(properties, mechanics_.path_property); link && !is_blank(*link))
        return objects_.find(*link, object);
    return object ? objects_.line_named_as(*object) : ObjectIndex::Entry{};
}

bool Conventions::has_motion(const Properties& properties, const Object* object) {
    const auto is_given = [&](std::string_view name) { return number_in(properties, name).value_or(0) != 0; };
    const auto path = link_named(properties, mechanics_.path_property);
    return (path && !is_blank(*path)) || is_given(mechanics_.speed_property) || is_given("on_time") ||
           is_given("off_time") || is_given("bounce_speed") || is_given("change_x") || is_given("change_y") ||
           (mechanics_.hazard_speed && line_of(properties, object));
}

const Object* Conventions::link_of(Roles roles, const Subject& subject) {
    const std::optional<Link> link = roles.has(Role::teleport)
                                         ? link_named(*subject.properties, mechanics_.target_property)
                                     : roles.has(Role::gate) ? key_in(*subject.properties)
                                                             : std::nullopt;
    return link ? objects_.find(*link, subject.object).object : nullptr;
}

const Object* Conventions::path_of(Roles roles, const Subject& subject) {
    const bool moves = roles.has(Role::moving_platform) || roles.has(Role::enemy) ||
                       (roles.has(Role::hazard) && has_motion(*subject.properties, subject.object));
    if (!moves) return nullptr;
    if (const auto line = line_of(*subject.properties, subject.object))
        return line.object == subject.object ? nullptr : line.object;
    // A selector by name finds the lines of that name too.
    const auto is_no_line = [](const ObjectIndex::Entry& entry) { return entry.object->points.empty(); };
    const bool is_line = subject.object && subject.object->shape == Shape::polyline;
    return is_line && std::ranges::any_of(objects_.named(subject.name), is_no_line) ? subject.object : nullptr;
}

void Conventions::complete_motion(Description& description, Rect box, const Properties& properties,
                                  const Object* object) {
    const bool is_platform = description.role == Role::moving_platform;
    bool is_centre = mechanics_.path_is_centre;
    std::vector<Point>& path = description.path;
    if (is_platform && mechanics_.platform_size && !find_property(properties, mechanics_.path_property)) {
        path = track_of(box);
        description.bounds = box = {box.x, box.y, mechanics_.platform_size->x, mechanics_.platform_size->y};
        is_centre = true;
    } else if (const auto line = line_of(properties, object)) {
        path = outline_of(map_, *line.object);
        for (Point& point : path) point = point + line.layer->appearance.offset;
    } else if (has_arcade_motion(properties)) {
        fill_in(description.solid, std::optional{true});
        return read_arcade_motion(properties, box, map_.geometry.bounds(map_.area()).bottom(), settings_.units,
                                  description);
    }
    if (is_centre)
        for (Point& point : path) point = point - Point{box.width / 2, box.height / 2};
    if (mechanics_.path_returns)
        for (std::size_t i = path.size(); i > 2; --i) path.push_back(path[i - 2]);
}

void Conventions::complete(Description& description, const Rect& box, const Properties& properties,
                           const Object* object) {
    const auto read = [&](std::optional<double>& open, std::string_view name) {
        fill_in(open, number_in(properties, name));
    };
    switch (*description.role) {
    case Role::goal:
        if (const Property* needs = find_property(properties, "needs"); needs && description.needs.empty())
            description.needs = links_in(*needs);
        return;
    case Role::spring:
        read(description.speed, mechanics_.speed_property);
        return fill_in(description.speed, mechanics_.spring_speed);
    case Role::teleport: return fill_in(description.target, link_named(properties, mechanics_.target_property));
    case Role::gate: return fill_in(description.key, key_in(properties));
    case Role::breakable:
        if (const Property* by = find_property(properties, "breaks_by"))
            return fill_in(description.breaks_by, from_name<BreakBy>(to_lower(trim(by->text()))));
        return fill_in(description.breaks_by, mechanics_.breaks_by);
    case Role::enemy:
    case Role::hazard:
    case Role::moving_platform: break;
    default: return;
    }
    if (const Property* solid = find_property(properties, "solid"))
        fill_in(description.solid, std::optional{solid->is_true()});
    if (description.path.empty()) complete_motion(description, box, properties, object);
    fill_in(description.solid, std::optional{mechanics_.platforms_are_solid});
    read(description.speed, mechanics_.speed_property);
    read(description.phase, "phase");
    read(description.on_time, "on_time");
    read(description.off_time, "off_time");
    read(description.time_offset, "time_offset");
    read(description.bounce_speed, "bounce_speed");
    if (description.role == Role::enemy) fill_in(description.bounce_speed, mechanics_.bounce_speed);
    if (!description.path.empty())
        fill_in(description.speed,
                description.role == Role::moving_platform ? mechanics_.platform_speed : mechanics_.hazard_speed);
}

}  // namespace tilec
