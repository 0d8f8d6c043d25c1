#include "physics/free_space.hpp"

#include <utility>

namespace tilec {

std::vector<Box> free_boxes(const Box& area, std::vector<Box> obstacles,
                            const std::function<bool(std::size_t, std::size_t)>& go_on) {
    std::erase_if(obstacles, [&](const Box& obstacle) { return obstacle.intersected(area).empty(); });
    std::ranges::sort(obstacles, {}, &Box::top);
    std::vector<Box> boxes, in_band;
    auto next = obstacles.begin();
    for (Box band = area; band.top < area.bottom; band.top = band.bottom) {
        std::erase_if(in_band, [&](const Box& obstacle) { return obstacle.bottom <= band.top; });
        const auto old = std::ssize(in_band);
        for (; next != obstacles.end() && next->top <= band.top; ++next) in_band.push_back(*next);
        std::ranges::sort(in_band.begin() + old, in_band.end(), {}, &Box::left);
        std::ranges::inplace_merge(in_band, in_band.begin() + old, {}, &Box::left);

        band.bottom = next == obstacles.end() ? area.bottom : next->top;
        for (const Box& obstacle : in_band) band.bottom = std::min(band.bottom, obstacle.bottom);
        Box rest = band;
        for (const Box& obstacle : in_band) {
            if (obstacle.left > rest.left) boxes.push_back({rest.left, rest.top, obstacle.left, rest.bottom});
            rest.left = std::max(rest.left, obstacle.right);
        }
        if (!rest.empty()) boxes.push_back(rest);
        if (go_on && !go_on(boxes.size(), in_band.size())) break;
    }
    return boxes;
}

std::vector<Box> connected_boxes(std::vector<Box> boxes, const Box& seed) {
    std::vector<Box> connected;
    std::vector<bool> is_taken(boxes.size());
    const auto take = [&](const Box& around) {
        auto box = std::ranges::upper_bound(boxes, around.top, {}, &Box::bottom);
        for (; box != boxes.end() && box->top < around.bottom; ++box) {
            const auto index = static_cast<std::size_t>(box - boxes.begin());
            if (is_taken[index] || !box->overlaps(around)) continue;
            is_taken[index] = true;
            connected.push_back(*box);
        }
    };
    take(seed);
    for (std::size_t next = 0; next < connected.size(); ++next) take(connected[next].grown(0, 1));
    return connected;
}

}  // namespace tilec
