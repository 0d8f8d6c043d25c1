#include "level/left_out.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::string_view first_role(Roles roles) {
    std::size_t index = 0;
    while (!roles.has(static_cast<Role>(index))) ++index;
    return names_of<Role>[index];
}

Rect extent_of_shape(const Object& shape) {
    return shape.points.empty() ? Rect{0, 0, shape.width, shape.height} : bounds_of(shape.points);
}

// Lines, points and text are drawn with their own tools, so their lack of an area is meant.
bool is_too_small(const Object& shape) {
    constexpr double thinnest = 0.5, shortest = 1;  // In pixels.
    if (shape.shape == Shape::polyline || shape.shape == Shape::point || shape.shape == Shape::text) return false;
    const Rect extent = extent_of_shape(shape);
    return std::min(extent.width, extent.height) < thinnest || std::max(extent.width, extent.height) < shortest;
}

std::string_view why_it_covers_nothing(const Object& object) {
    return object.shape == Shape::text    ? "it is text"
           : object.shape == Shape::point ? "it is a point"
                                          : "it has no size";
}

}  // namespace

void LeftOut::report(const Subject& subject, Roles roles, std::string_view cause, std::string_view remedy) {
    Location where = map_.at(source_of(subject).line);
    std::string what = "layer " + quote(subject.layer->layer->name);
    if (subject.object) what = fmt::format("object {}", subject.object->id);
    else if (subject.tile) what = fmt::format("tile {} on {}", subject.tile.id, what);
    if (subject.shape) {
        where = {subject.tile.tileset().file, subject.shape->line};
        what = fmt::format("a shape of tile {} of tileset {}", subject.tile.id, quote(subject.tile.tileset().name));
    }
    problems_.push_back(
        {{Code::role_ignored, std::move(where),
          fmt::format("{} has the role '{}', which is left out because {}", what, first_role(roles), cause),
          fmt::format("{}, or give it the property tilec.ignore = true.", remedy)},
         source_of(subject)});
}

void LeftOut::check_shapes(const Subject& subject, const Assignment& assignment) {
    const Roles of_tile = assignment.roles.only_collision();
    for (const auto& [shape, own] : assignment.shapes) {
        const Roles kinds = own.value_or(of_tile).only_collision();
        // A plain shape with no size gives its tile no role, which is just what may have gone wrong.
        const bool was_meant_to_collide = !kinds.empty() || (!own && assignment.all().empty() && !can_collide(*shape));
        if (is_too_small(*shape) && was_meant_to_collide && reported_.insert(shape).second) {
            const Rect extent = extent_of_shape(*shape);
            problems_.push_back(
                {{Code::shape_empty,
                  {subject.tile.tileset().file, shape->line},
                  fmt::format("tile {} of tileset {} has a collision shape of only {} by {} pixels", subject.tile.id,
                              quote(subject.tile.tileset().name), brief(extent.width), brief(extent.height)),
                  "Delete or enlarge it in Tiled's collision editor. For a line, use a polyline."},
                 {shape->line, subject.layer->layer, shape}});
        } else if (const Roles lost = kinds.without(of_tile);
                   !can_collide(*shape) && !lost.empty() && reported_.insert(shape).second) {
            report(subject.for_shape(shape), lost, why_it_covers_nothing(*shape), "Draw it as a rectangle");
        }
    }
}

bool LeftOut::check(const Subject& subject, const Assignment& assignment) {
    const Roles all = assignment.all();
    const bool is_image = subject.layer->layer->kind == LayerKind::image;
    if (has_parallax(*subject.layer) || is_image) {
        if (!all.empty() && reported_.insert(subject.layer->layer).second)
            report(Subject::of_layer(*subject.layer), all, is_image ? "it is an image layer" : "it has parallax",
                   is_image ? "Draw objects over it" : "Set its parallax factor to 1");
        return false;
    }
    check_shapes(subject, assignment);

    const Roles kinds = all.only_collision();
    if (assignment.roles.brings_own_collision()) {
        Roles lost = kinds.without(Roles{Role::solid}).without(Roles{Role::platform});
        if (!all.has(Role::gate) && !all.has(Role::breakable)) lost = lost.without(Roles{Role::hazard});
        if (!lost.empty()) report(subject, lost, "the thing opens, breaks or moves", "Make that a separate object");
    } else if (subject.object && !subject.tile && !kinds.empty() && !can_collide(*subject.object)) {
        report(subject, kinds, why_it_covers_nothing(*subject.object), "Draw it as a rectangle");
    }
    return true;
}

}  // namespace tilec
