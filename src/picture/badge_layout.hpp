#pragma once

#include "map/plane.hpp"

#include <vector>

namespace tilec {

// Finds room for badges beside the places that they name. web/badges.js does the same on the page.
class BadgeLayout {
public:
    // Badges stay within `frame`, and keep `gap` from each other and from the places.
    BadgeLayout(const Rect& frame, double gap) : frame_{frame}, gap_{gap} {}

    void keep_clear(const Rect& place) { taken_.push_back(place); }
    // The nearest free box of this size: above the place if it can be, or else beside or below it.
    Rect add(const Rect& place, Point size);

private:
    Rect frame_;
    double gap_;
    std::vector<Rect> taken_;
};

}  // namespace tilec
