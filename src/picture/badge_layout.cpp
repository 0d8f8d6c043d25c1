#include "picture/badge_layout.hpp"

namespace tilec {

Rect BadgeLayout::add(const Rect& place, Point size) {
    constexpr int most_steps = 40;
    const auto within_frame = [&](Point corner) {
        return Rect{std::max(std::min(corner.x, frame_.right() - size.x), frame_.x),
                    std::max(std::min(corner.y, frame_.bottom() - size.y), frame_.y), size.x, size.y};
    };
    const auto is_free = [&](const Rect& box) {
        return std::ranges::none_of(taken_, [&](const Rect& other) { return box.grown(gap_ / 2).touches(other); });
    };
    const Point centred = place.centre() - Point{size.x / 2, size.y / 2};
    for (int step = 0; step < most_steps; ++step) {
        const Rect around = place.grown(gap_ + step * size.y / 2);
        const double left = around.x - size.x, above = around.y - size.y;
        for (const Point corner :
             {Point{centred.x, above}, Point{place.x, above}, Point{place.right() - size.x, above},
              Point{around.right(), centred.y}, Point{left, centred.y}, Point{centred.x, around.bottom()}})
            if (const Rect box = within_frame(corner); is_free(box)) return taken_.emplace_back(box);
    }
    return taken_.emplace_back(within_frame(centred));
}

}  // namespace tilec
