#include "map/placement.hpp"
#include "write/level/describe.hpp"

namespace tilec {
namespace {

// Where an object falls on the screen, or a tile's shape on the tile's image.
struct Placement {
    Rect bounds;
    Point position;
    bool projected = false;      // Tiled's own coordinates are not pixels.
    std::vector<Point> outline;  // Only if the object is turned or projected.
};

bool has_points(const Object& object) {
    return object.shape == Shape::polygon || object.shape == Shape::polyline;
}

// A curve's outline is the box that it is inscribed in, which is exact and has only four corners.
Object with_corners(const Object& object) {
    const bool curved = object.shape == Shape::ellipse || object.shape == Shape::capsule;
    return {.position = object.position,
            .width = object.width,
            .height = object.height,
            .rotation = object.rotation,
            .gid = object.gid,
            .shape = curved ? Shape::rectangle : object.shape,
            .points = object.points};
}

bool needs_outline(const Object& object, bool projected) {
    return object.shape != Shape::point && (object.rotation != 0 || (projected && object.shape != Shape::tile));
}

bool is_spelt_alike(Point a, Point b) {
    const auto spelt = [](double pixels) { return Spelling::length(pixels).number(); };
    return a == b || (spelt(a.x) == spelt(b.x) && spelt(a.y) == spelt(b.y));
}

Value describe_text(const Spelling& spelling, const Text& text) {
    Record record{spelling.document};
    record.text("text", text.text).text("font_family", text.font_family).integer("pixel_size", text.pixel_size);
    record.add("color", spelling.colour(text.colour)).boolean("wrap", text.wrap);
    record.boolean("bold", text.bold).boolean("italic", text.italic).boolean("underline", text.underline);
    record.boolean("strikeout", text.strikeout).boolean("kerning", text.kerning);
    record.text("halign", text.horizontal_align).text("valign", text.vertical_align);
    return record.finish();
}

Value describe(const Spelling& spelling, const Object& object, const Placement& placed) {
    Record record{spelling.document};
    record.integer("id", object.id).text("name", object.name).text("class", object.class_name);
    record.text("shape", name_of(object.shape));
    if (object.shape == Shape::tile) record.integer("gid", object.gid.bits());
    record.add("bounds", spelling.rect(placed.bounds));

    const Point size{object.width, object.height};
    const Point usual_size = has_points(object) ? Point{} : Point{placed.bounds.width, placed.bounds.height};
    if (has_points(object) || !is_spelt_alike(placed.position, {placed.bounds.x, placed.bounds.y}))
        record.add("position", spelling.point(placed.position));
    if (placed.projected) record.add("map_position", spelling.point(object.position));
    if (!is_spelt_alike(size, usual_size)) record.add("size", spelling.point(size));
    if (object.rotation != 0) record.add("rotation", Spelling::factor(object.rotation));
    if (has_points(object)) record.add("points", spelling.points(object.points));
    if (!placed.outline.empty()) record.add("outline", spelling.points(placed.outline));
    if (object.shape == Shape::text && object.text) record.add("text", describe_text(spelling, *object.text));
    if (!object.visible) record.boolean("visible", false);
    if (object.opacity != 1) record.add("opacity", Spelling::factor(object.opacity));
    spelling.add_properties(record, object.properties);
    return record.finish();
}

}  // namespace

Value describe_object(const Spelling& spelling, const Map& map, const Object& object, Point offset) {
    const Orientation orientation = map.geometry.orientation;
    Placement placed{bounds_of(map, object).moved(offset), map.geometry.project(object.position) + offset,
                     orientation == Orientation::isometric || orientation == Orientation::oblique};
    if (needs_outline(object, placed.projected)) placed.outline = outline_of(map, with_corners(object));
    for (Point& corner : placed.outline) corner = corner + offset;
    return describe(spelling, object, placed);
}

Value describe_tile_shape(const Spelling& spelling, const Tileset& tileset, std::uint32_t id, const Object& shape) {
    const Object pivot{.position = shape.position, .shape = Shape::point};
    Placement placed{bounds_of(outline_in_tile(tileset, id, shape)), outline_in_tile(tileset, id, pivot).front(),
                     tileset.isometric_grid};
    if (needs_outline(shape, placed.projected)) placed.outline = outline_in_tile(tileset, id, with_corners(shape));
    return describe(spelling, shape, placed);
}

}  // namespace tilec
