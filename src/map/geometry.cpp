#include "map/geometry.hpp"

#include <cmath>
#include <limits>

namespace tilec {
namespace {

int floor_to_int(double value) {
    constexpr double far = 1 << 29;
    return std::isnan(value) ? 0 : static_cast<int>(std::clamp(std::floor(value), -far, far));
}

// Staggered and hexagonal maps share one lattice; a staggered one has hexagons with sides of no length.
struct HexLattice {
    double slope_x, slope_y, step_x, step_y;

    explicit HexLattice(const Geometry& map) {
        const int side = map.orientation == Orientation::hexagonal ? map.hex_side : 0;
        const int side_x = map.stagger_x ? side : 0, side_y = map.stagger_x ? 0 : side;
        slope_x = std::trunc((map.tile_width - side_x) / 2.0);
        slope_y = std::trunc((map.tile_height - side_y) / 2.0);
        step_x = std::max(slope_x + side_x, 1.0);
        step_y = std::max(slope_y + side_y, 1.0);
    }

    double width() const { return step_x + slope_x; }
    double height() const { return step_y + slope_y; }

    Point top_left(const Geometry& map, Cell cell) const {
        if (map.stagger_x) return {step_x * cell.x, step_y * (2.0 * cell.y + (map.is_shifted(cell.x) ? 1 : 0))};
        return {step_x * (2.0 * cell.x + (map.is_shifted(cell.y) ? 1 : 0)), step_y * cell.y};
    }
};

Cell pick_in_lattice(const Geometry& map, Point pixel) {
    const HexLattice lattice{map};
    const Cell guess{floor_to_int(pixel.x / (map.stagger_x ? lattice.step_x : 2 * lattice.step_x)),
                     floor_to_int(pixel.y / (map.stagger_x ? 2 * lattice.step_y : lattice.step_y))};
    Cell best = guess;
    double least = std::numeric_limits<double>::infinity();
    for (int y = guess.y - 1; y <= guess.y + 1; ++y) {
        for (int x = guess.x - 1; x <= guess.x + 1; ++x) {
            const Point away = pixel - map.centre({x, y});
            const double distance = map.orientation == Orientation::hexagonal
                                        ? away.x * away.x + away.y * away.y
                                        : std::abs(away.x) / lattice.width() + std::abs(away.y) / lattice.height();
            if (distance >= least) continue;
            least = distance;
            best = {x, y};
        }
    }
    return best;
}

double isometric_origin(const Geometry& map) {
    return std::floor(static_cast<double>(map.height) * map.tile_width / 2);
}

// The screen position of a corner of the cells, on the maps whose cells are parallelograms.
Point corner(const Geometry& map, double x, double y) {
    if (map.orientation == Orientation::isometric)
        return {isometric_origin(map) + (x - y) * map.tile_width / 2, (x + y) * map.tile_height / 2};
    if (map.orientation == Orientation::oblique)
        return {x * map.tile_width + y * map.skew_x, y * map.tile_height + x * map.skew_y};
    return {x * map.tile_width, y * map.tile_height};
}

std::vector<Point> corners(const Geometry& map, const CellRect& area) {
    return {corner(map, area.x, area.y), corner(map, area.right(), area.y), corner(map, area.right(), area.bottom()),
            corner(map, area.x, area.bottom())};
}

}  // namespace

Point Geometry::anchor(Cell cell) const {
    if (is_staggered()) {
        const HexLattice lattice{*this};
        return lattice.top_left(*this, cell) + Point{0, lattice.height()};
    }
    if (orientation == Orientation::isometric)
        return corner(*this, cell.x, cell.y) + Point{-std::floor(tile_width / 2.0), static_cast<double>(tile_height)};
    return corner(*this, cell.x, cell.y + 1);
}

std::vector<Point> Geometry::outline(Cell cell) const {
    if (!is_staggered()) return corners(*this, {cell.x, cell.y, 1, 1});
    const HexLattice lattice{*this};
    const double w = lattice.width(), h = lattice.height();
    std::vector<Point> points{{0, lattice.slope_y}, {lattice.slope_x, 0}, {lattice.step_x, 0},  {w, lattice.slope_y},
                              {w, lattice.step_y},  {lattice.step_x, h},  {lattice.slope_x, h}, {0, lattice.step_y}};
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.back() == points.front()) points.pop_back();
    for (Point& point : points) point = point + lattice.top_left(*this, cell);
    return points;
}

Point Geometry::centre(Cell cell) const {
    if (!is_staggered()) return corner(*this, cell.x + 0.5, cell.y + 0.5);
    const HexLattice lattice{*this};
    return lattice.top_left(*this, cell) + Point{lattice.width() / 2, lattice.height() / 2};
}

Cell Geometry::cell_at(Point pixel) const {
    if (is_staggered()) return pick_in_lattice(*this, pixel);
    const double w = tile_width, h = tile_height;
    if (orientation == Orientation::isometric) {
        const double u = (pixel.x - isometric_origin(*this)) / w, v = pixel.y / h;
        return {floor_to_int(v + u), floor_to_int(v - u)};
    }
    if (orientation == Orientation::oblique) {
        const double area = w * h - static_cast<double>(skew_x) * skew_y;
        return {floor_to_int((pixel.x * h - pixel.y * skew_x) / area),
                floor_to_int((pixel.y * w - pixel.x * skew_y) / area)};
    }
    return {floor_to_int(pixel.x / w), floor_to_int(pixel.y / h)};
}

Rect Geometry::bounds(const CellRect& area) const {
    if (!is_staggered() || area.empty()) return bounds_of(corners(*this, area));
    // Two neighbouring rows and columns at each corner include both the shifted and the unshifted extreme.
    std::vector<Point> points;
    for (const int y : {area.y, area.y + 1, area.bottom() - 2, area.bottom() - 1})
        for (const int x : {area.x, area.x + 1, area.right() - 2, area.right() - 1})
            if (area.contains({x, y})) std::ranges::copy(outline({x, y}), std::back_inserter(points));
    return bounds_of(points);
}

Point Geometry::project(Point object) const {
    if (orientation == Orientation::isometric) return corner(*this, object.x / tile_height, object.y / tile_height);
    if (orientation == Orientation::oblique)
        return {object.x + object.y * skew_x / tile_height, object.y + object.x * skew_y / tile_width};
    return object;
}

}  // namespace tilec
