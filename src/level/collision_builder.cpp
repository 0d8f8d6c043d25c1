#include "level/collision_builder.hpp"

#include "base/limits.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace tilec {
namespace {

Rect pixels_of(const Geometry& geometry, const CellRect& cells) {
    const double width = geometry.tile_width, height = geometry.tile_height;
    return {cells.x * width, cells.y * height, cells.width * width, cells.height * height};
}

// The cells of an orthogonal map that a box covers wholly, or else at all.
CellRect cells_under(const Geometry& geometry, const Rect& box, bool wholly) {
    const auto index = [](double pixel, int size, bool up) {
        const double far = 2.0 * limits::cell_index;
        return static_cast<int>(std::clamp(up ? std::ceil(pixel / size) : std::floor(pixel / size), -far, far));
    };
    const int left = index(box.x, geometry.tile_width, wholly), top = index(box.y, geometry.tile_height, wholly);
    const int right = index(box.right(), geometry.tile_width, !wholly),
              bottom = index(box.bottom(), geometry.tile_height, !wholly);
    const int least = wholly ? 0 : 1;  // A line between two cells is in the second.
    return {left, top, std::max(right - left, least), std::max(bottom - top, least)};
}

// Neighbouring tiles with the same box, such as half-height slabs, give one long box.
void append(std::vector<CollisionBox>& boxes, const CollisionBox& box) {
    Rect* const last = !boxes.empty() && boxes.back().kind == box.kind ? &boxes.back().bounds : nullptr;
    if (last && last->y == box.bounds.y && last->height == box.bounds.height && last->right() == box.bounds.x)
        last->width += box.bounds.width;
    else boxes.push_back(box);
}

}  // namespace

bool is_upright_box(std::span<const Point> outline) {
    if (outline.size() != 4) return false;
    const auto turns = [](Point a, Point b, Point c, Point d) {
        return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
    };
    return turns(outline[0], outline[1], outline[2], outline[3]) ||
           turns(outline[1], outline[2], outline[3], outline[0]);
}

CollisionBuilder::CollisionBuilder(const Geometry& geometry, const CellRect& area, bool sparse)
    : geometry_{geometry}, grid_{area, sparse} {}

KindGrid& CollisionBuilder::grid_for(Point offset) {
    return offset == Point{} ? grid_ : off_grid_.try_emplace({offset.x, offset.y}, grid_.area(), true).first->second;
}

void CollisionBuilder::add(Roles kinds, std::vector<Point> outline, bool closed) {
    const Rect bounds = bounds_of(outline);
    if (bounds.width == 0 && bounds.height == 0) return;
    for (const Role kind : collision_roles) {
        if (!kinds.has(kind)) continue;
        if (closed && (is_upright_box(outline) || bounds.width == 0 || bounds.height == 0))
            append(boxes_, {kind, bounds});
        else shapes_.push_back({kind, outline, closed});
    }
    limits::require(std::ssize(boxes_) + std::ssize(shapes_), limits::collision_pieces,
                    "the number of collision pieces");
}

void CollisionBuilder::add_whole_cells(const KindGrid& grid, Point offset) {
    if (geometry_.orientation == Orientation::orthogonal) {
        for (const Role kind : collision_roles)
            for (const CellRect& cells : grid.merge(kind))
                boxes_.push_back({kind, pixels_of(geometry_, cells).moved(offset)});
        return;
    }
    grid.for_each([&](Cell cell, KindGrid::Bits bits) {
        std::vector<Point> outline = geometry_.outline(cell);
        for (Point& point : outline) point = point + offset;
        add(Roles::from_collision_bits(bits), std::move(outline), true);
    });
}

void CollisionBuilder::mark(const CollisionBox& box) {
    const Rect& bounds = box.bounds;
    if (geometry_.orientation != Orientation::orthogonal)
        return mark(Slice{bounds.x, bounds.y, bounds.right(), bounds.bottom()});
    const CellRect whole = cells_under(geometry_, bounds, true), all = cells_under(geometry_, bounds, false);
    if (whole.empty()) return grid_.add(all, KindGrid::partly);
    grid_.add(whole, Roles{box.kind}.collision_bits());
    grid_.add({all.x, all.y, all.width, whole.y - all.y}, KindGrid::partly);
    grid_.add({all.x, whole.bottom(), all.width, all.bottom() - whole.bottom()}, KindGrid::partly);
    grid_.add({all.x, all.y, whole.x - all.x, all.height}, KindGrid::partly);
    grid_.add({whole.right(), all.y, all.right() - whole.right(), all.height}, KindGrid::partly);
}

void CollisionBuilder::mark(const Slice& part) {
    const Geometry& geometry = geometry_;
    const Rect box{part.left, part.top, part.right - part.left, part.bottom - part.top};
    if (geometry.orientation == Orientation::orthogonal)
        return grid_.add(cells_under(geometry, box, false), KindGrid::partly);
    // Other cells are found by sampling, four times to a cell.
    const Rect map = geometry.bounds(grid_.area());
    const Point from{std::max(box.x, map.x), std::max(box.y, map.y)};
    const Point size = Point{std::min(box.right(), map.right()), std::min(box.bottom(), map.bottom())} - from;
    if (size.x < 0 || size.y < 0) return;
    const auto columns = static_cast<std::int64_t>(4 * size.x / geometry.tile_width) + 1,
               rows = static_cast<std::int64_t>(4 * size.y / geometry.tile_height) + 1;
    limits::require(columns * rows, limits::cells, "the number of cells with collision");
    for (std::int64_t row = 0; row < rows; ++row) {
        for (std::int64_t column = 0; column < columns; ++column) {
            const Cell cell =
                geometry.cell_at(from + Point{size.x * (column + 0.5) / columns, size.y * (row + 0.5) / rows});
            grid_.add({cell.x, cell.y, 1, 1}, KindGrid::partly);
        }
    }
}

Collision CollisionBuilder::finish() {
    const bool orthogonal = geometry_.orientation == Orientation::orthogonal;
    for (const Rect& box : openings_)
        if (orthogonal) grid_.remove(cells_under(geometry_, box, true), Roles{Role::solid}.collision_bits());
    for (const auto& [offset, grid] : off_grid_) add_whole_cells(grid, {offset.first, offset.second});
    const std::vector<CollisionBox> loose = std::exchange(boxes_, {});
    if (orthogonal) add_whole_cells(grid_, {});
    boxes_.insert(boxes_.end(), loose.begin(), loose.end());

    for (const CollisionBox& box : loose) mark(box);
    for (const CollisionShape& shape : shapes_)
        for (const Slice& part :
             slice(shape.points, shape.closed, orthogonal ? geometry_.tile_width : geometry_.tile_width / 4.0))
            mark(part);
    // `mixed` hides the kinds of a whole cell, and these maps have no boxes for whole cells, so shapes carry them.
    if (!orthogonal)
        grid_.for_each([&](Cell cell, KindGrid::Bits bits) {
            if (!std::has_single_bit(bits)) add(Roles::from_collision_bits(bits), geometry_.outline(cell), true);
        });
    return {grid_.coverage(), std::move(boxes_), std::move(shapes_)};
}

}  // namespace tilec
