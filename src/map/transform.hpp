#pragma once

#include "map/plane.hpp"

namespace tilec {

// An affine map of the plane.
struct Transform {
    double xx = 1, xy = 0, yx = 0, yy = 1;
    Point offset;

    static constexpr Transform translation(Point by) { return {1, 0, 0, 1, by}; }
    static constexpr Transform scaling(double x, double y) { return {x, 0, 0, y}; }
    // Clockwise about the origin; exact for right angles.
    static Transform rotation(double degrees);

    constexpr Point operator()(Point p) const { return Point{xx * p.x + xy * p.y, yx * p.x + yy * p.y} + offset; }
    // This transform, followed by `next`.
    constexpr Transform then(const Transform& next) const {
        return {next.xx * xx + next.xy * yx, next.xx * xy + next.xy * yy, next.yx * xx + next.yy * yx,
                next.yx * xy + next.yy * yy, next(offset)};
    }
};

}  // namespace tilec
