#include "picture/box_union.hpp"

namespace tilec {
namespace {

// The top (step 1) or bottom (step -1) of a box.
struct Edge {
    int y, left, right, step;
};

// `steps` holds how many boxes begin at each column, less those that end there.
std::vector<CellRect> covered_runs(std::span<const int> steps, int first_column, int y) {
    std::vector<CellRect> runs;
    int depth = 0, x = first_column;
    for (const int step : steps) {
        if (step != 0) {
            if (depth == 0) runs.push_back({x, y});
            depth += step;
            if (depth == 0) runs.back().width = x - runs.back().x;
        }
        ++x;
    }
    return runs;
}

}  // namespace

std::vector<CellRect> union_of(std::span<const CellRect> boxes) {
    std::vector<Edge> edges;
    CellRect all;
    for (const CellRect& box : boxes) {
        if (box.empty()) continue;
        edges.push_back({box.y, box.x, box.right(), 1});
        edges.push_back({box.bottom(), box.x, box.right(), -1});
        all = all.united(box);
    }
    std::ranges::sort(edges, {}, &Edge::y);

    std::vector<int> steps(static_cast<std::size_t>(all.width) + 1);
    std::vector<CellRect> done, open;
    for (auto edge = edges.begin(); edge != edges.end();) {
        const int y = edge->y;
        for (; edge != edges.end() && edge->y == y; ++edge) {
            steps[edge->left - all.x] += edge->step;
            steps[edge->right - all.x] -= edge->step;
        }
        // A rectangle grows downwards for as long as its run stays the same.
        std::vector<CellRect> runs = covered_runs(steps, all.x, y);
        auto run = runs.begin();
        for (const CellRect& above : open) {
            while (run != runs.end() && run->x < above.x) ++run;
            if (run != runs.end() && run->x == above.x && run->width == above.width) run->y = above.y;
            else done.push_back({above.x, above.y, above.width, y - above.y});
        }
        open = std::move(runs);
    }
    return done;
}

}  // namespace tilec
