#pragma once

#include "map/image.hpp"
#include "map/property.hpp"
#include "read/level_document.hpp"

namespace tilec {

// How a level file spells the small things of a map.
struct Spelling {
    Document& document;
    const Path& folder;  // Where the file will lie.

    // Lengths keep four decimals, so that no machine's last bits of a sine show. Whole numbers become integers.
    static Value length(double pixels);
    // Opacities, angles and the like keep six.
    static Value factor(double value);

    Value point(Point point) const { return document.list({length(point.x), length(point.y)}); }
    Value points(std::span<const Point> points) const;
    Value rect(const Rect& rect) const;
    Value pair(int first, int second) const;
    Value colour(Colour colour) const { return document.keep(to_text(colour)); }

    // `properties` and, where plain JSON does not show a type, `property_types`.
    void add_properties(Record& record, const Properties& properties) const;
    // `image`, `image_size` and `transparent`, if there is an image.
    void add_image(Record& record, const Image& image) const;
};

}  // namespace tilec
