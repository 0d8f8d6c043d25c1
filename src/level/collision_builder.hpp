#pragma once

#include "level/kind_grid.hpp"
#include "level/slices.hpp"
#include "map/geometry.hpp"

namespace tilec {

bool is_upright_box(std::span<const Point> outline);

// Gathers whole cells, boxes and shapes, and gives them back in the form that level files hold.
class CollisionBuilder {
public:
    CollisionBuilder(const Geometry& geometry, const CellRect& area, bool sparse);

    // The grid for the whole cells of a layer that is moved by `offset`.
    KindGrid& grid_for(Point offset);
    // An outline that is an upright rectangle becomes a box; one with no extent is dropped.
    void add(Roles kinds, std::vector<Point> outline, bool closed);

    // The whole cells that `box` covers will not be solid, whatever layer makes them so.
    void open(const Rect& box) { openings_.push_back(box); }

    Collision finish();

private:
    void add_whole_cells(const KindGrid& grid, Point offset);
    void mark(const CollisionBox& box);
    void mark(const Slice& part);

    const Geometry& geometry_;
    KindGrid grid_;
    std::map<std::pair<double, double>, KindGrid> off_grid_;
    std::vector<CollisionBox> boxes_;
    std::vector<CollisionShape> shapes_;
    std::vector<Rect> openings_;
};

}  // namespace tilec
