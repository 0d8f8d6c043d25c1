#include "picture/cell_order.hpp"

namespace tilec {
namespace {

void add_lines(std::vector<CellLine>& lines, const Map& map, const Chunk<Gid>& chunk) {
    const CellRect& area = chunk.area;
    const auto add = [&](std::int64_t rank, Cell first, Cell step, int count) {
        if (count > 0)
            lines.push_back({rank, first, step, count, &chunk.cells[chunk.index(first)],
                             step.x + std::ptrdiff_t{step.y} * area.width});
    };
    const Geometry& geometry = map.geometry;
    if (geometry.orientation == Orientation::isometric) {
        for (int sum = area.x + area.y; sum < area.right() + area.bottom() - 1; ++sum) {
            const int y = std::min(sum - area.x, area.bottom() - 1);
            add(sum, {sum - y, y}, {1, -1}, std::min(area.right() - (sum - y), y - area.y + 1));
        }
        return;
    }
    const RenderOrder order = geometry.is_staggered() ? RenderOrder::right_down : map.render_order;
    const bool upwards = order == RenderOrder::right_up || order == RenderOrder::left_up;
    const bool leftwards = order == RenderOrder::left_down || order == RenderOrder::left_up;
    for (int y = area.y; y < area.bottom(); ++y) {
        if (geometry.is_staggered() && geometry.stagger_x) {
            for (const int x : {area.x, area.x + 1})
                add(2 * y + (geometry.is_shifted(x) ? 1 : 0), {x, y}, {2, 0}, (area.right() - x + 1) / 2);
        } else {
            add(upwards ? -y : y, {leftwards ? area.right() - 1 : area.x, y}, {leftwards ? -1 : 1, 0}, area.width);
        }
    }
}

}  // namespace

std::vector<CellLine> lines_in_drawing_order(const Map& map, const Grid<Gid>& tiles) {
    std::vector<CellLine> lines;
    for (const Chunk<Gid>& chunk : tiles.chunks) add_lines(lines, map, chunk);
    std::ranges::sort(lines, {}, [](const CellLine& line) { return std::pair{line.rank, line.first.x * line.step.x}; });
    return lines;
}

}  // namespace tilec
