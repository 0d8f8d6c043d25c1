#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace tilec {

// Division that rounds down, for negative numbers too. The divisor is positive.
template <class Integer>
constexpr Integer floor_div(Integer value, Integer divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// In pixels; y grows downwards.
struct Point {
    double x = 0, y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(Point, Point) = default;
};

struct Rect {
    double x = 0, y = 0, width = 0, height = 0;

    constexpr double right() const { return x + width; }
    constexpr double bottom() const { return y + height; }
    constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
    constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr Rect grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    // True also where the two only share an edge.
    constexpr bool touches(const Rect& other) const {
        return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
    }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

// The upright box around at least one point.
inline Rect bounds_of(std::span<const Point> points) {
    Point low = points.front(), high = low;
    for (const Point point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

struct Cell {
    int x = 0, y = 0;  // Column and row.

    friend constexpr bool operator==(Cell, Cell) = default;
};

struct CellRect {
    int x = 0, y = 0, width = 0, height = 0;

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t count() const { return empty() ? 0 : std::int64_t{width} * height; }
    constexpr bool contains(Cell cell) const {
        return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
    }
    constexpr CellRect united(const CellRect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        const int left = std::min(x, other.x), top = std::min(y, other.y);
        return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
    }
    constexpr CellRect intersected(const CellRect& other) const {
        const int left = std::max(x, other.x), top = std::max(y, other.y);
        return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
    }
    friend constexpr bool operator==(const CellRect&, const CellRect&) = default;
};

}  // namespace tilec
