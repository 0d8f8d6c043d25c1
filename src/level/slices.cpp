#include "level/slices.hpp"

#include "base/limits.hpp"

#include <cmath>

namespace tilec {
namespace {

struct Edge {
    Point left, right;

    bool is_level() const { return left.y == right.y; }
    double grade() const { return std::abs(right.y - left.y) / (right.x - left.x); }
    double y_at(double x) const {
        return x == right.x ? right.y : left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
    }
};

void add_between(std::vector<Slice>& slices, const Edge& upper, const Edge& lower, double from, double to,
                 double column) {
    const bool is_box = upper.is_level() && lower.is_level();
    limits::require(std::ssize(slices) + static_cast<std::int64_t>(is_box ? 1 : (to - from) / column),
                    limits::collision_pieces, "the number of collision pieces");
    for (double left = from; left < to;) {
        const double right = is_box ? to : std::min(to, (std::floor(left / column) + 1) * column);
        slices.push_back({left, std::min(upper.y_at(left), upper.y_at(right)), right,
                          std::max(lower.y_at(left), lower.y_at(right)), upper.grade()});
        left = right;
    }
}

// Between two neighbouring corners no edge begins or ends, so there the edges pair up from the top down.
void fill(std::vector<Slice>& slices, std::vector<Edge> edges, double column) {
    std::vector<double> stops;
    for (const Edge& edge : edges) stops.insert(stops.end(), {edge.left.x, edge.right.x});
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.left.x; });

    std::vector<Edge> open;
    auto next = edges.begin();
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        const double from = stops[i], to = stops[i + 1];
        std::erase_if(open, [&](const Edge& edge) { return edge.right.x <= from; });
        for (; next != edges.end() && next->left.x <= from; ++next) open.push_back(*next);
        std::ranges::stable_sort(open, {}, [&](const Edge& edge) { return edge.y_at((from + to) / 2); });
        for (std::size_t k = 0; k + 1 < open.size(); k += 2)
            add_between(slices, open[k], open[k + 1], from, to, column);
    }
}

}  // namespace

std::vector<Slice> slice(std::span<const Point> points, bool closed, double column) {
    std::vector<Slice> slices;
    std::vector<Edge> edges;
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        const Point a = points[(i + points.size() - 1) % points.size()], b = points[i];
        if (a.x != b.x) edges.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
        else if (!closed && a.y != b.y) slices.push_back({a.x, std::min(a.y, b.y), a.x, std::max(a.y, b.y)});
    }
    if (closed) fill(slices, std::move(edges), column);
    else
        for (const Edge& edge : edges) add_between(slices, edge, edge, edge.left.x, edge.right.x, column);
    return slices;
}

}  // namespace tilec
