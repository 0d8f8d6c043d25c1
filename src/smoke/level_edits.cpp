#include "smoke/level_edits.hpp"

namespace tilec {
namespace {

bool shares_area(const Rect& a, const Rect& b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

void add_outside(const CollisionBox& box, const Rect& hole, std::vector<CollisionBox>& boxes) {
    const Rect& all = box.bounds;
    const double left = std::max(all.x, hole.x), right = std::min(all.right(), hole.right());
    for (const Rect& part : {Rect{all.x, all.y, hole.x - all.x, all.height},
                             Rect{hole.right(), all.y, all.right() - hole.right(), all.height},
                             Rect{left, all.y, right - left, hole.y - all.y},
                             Rect{left, hole.bottom(), right - left, all.bottom() - hole.bottom()}})
        if (part.width > 0 && part.height > 0) boxes.push_back({box.kind, part});
}

}  // namespace

Level without(Level level, Role kind, std::span<const Rect> holes) {
    for (const Rect& hole : holes) {
        std::vector<CollisionBox> boxes;
        for (const CollisionBox& box : level.collision.boxes)
            if (box.kind == kind && shares_area(box.bounds, hole)) add_outside(box, hole, boxes);
            else boxes.push_back(box);
        level.collision.boxes = std::move(boxes);
        std::erase_if(level.collision.shapes, [&](const CollisionShape& shape) {
            return shape.kind == kind && shares_area(bounds_of(shape.points), hole);
        });
    }
    return level;
}

Level with_added(Level level, Role kind, std::span<const Rect> boxes) {
    for (const Rect& box : boxes) level.collision.boxes.push_back({kind, box});
    return level;
}

}  // namespace tilec
