#pragma once

#include "base/finding.hpp"
#include "map/colour.hpp"
#include "map/gid.hpp"
#include "map/plane.hpp"
#include "map/property.hpp"

#include <memory>

namespace tilec {

enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };
template <>
inline constexpr auto names_of<Shape> = spellings("rectangle", "ellipse", "capsule", "point", "polygon", "polyline",
                                                  "text", "tile");

struct Text {
    std::string text;
    std::string font_family = "sans-serif";
    int pixel_size = 16;
    Colour colour;
    bool wrap = false, bold = false, italic = false, underline = false, strikeout = false, kerning = true;
    std::string horizontal_align = "left", vertical_align = "top";
};

struct Template;

// With its template, tile and class already applied.
struct Object {
    // Which fields the file itself gave: for an instance of a template, its overrides.
    struct Stated {
        bool name = false, size = false, rotation = false, visible = false, opacity = false, gid = false, shape = false;
    };

    int id = 0;  // Where a map is too old to have ids, the reader hands them out.
    int line = 0;
    std::string name;
    std::string class_name;
    Point position;  // In object coordinates; see Geometry::project.
    double width = 0, height = 0, rotation = 0, opacity = 1;
    Gid gid;
    bool visible = true;
    Shape shape = Shape::rectangle;
    Origin class_origin = Origin::own;
    Stated stated;
    std::vector<Point> points;  // Of a polygon or polyline, from `position`.
    std::shared_ptr<const Text> text;
    Properties properties;
    std::shared_ptr<const Template> from_template;
};

struct Template {
    FileRef source;
    std::string file;  // Where it was found: `source`, but perhaps in other letter case.
    Object object;     // As written; its gid counts from `first_gid`.
    std::uint32_t first_gid = 1;
    FileRef tileset_source;
    Findings problems;  // As in Map.
};

}  // namespace tilec
