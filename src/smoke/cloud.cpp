#include "smoke/cloud.hpp"

#include <tuple>

namespace tilec {
namespace {

constexpr std::size_t most_kept_apart = 12;

// Whether the box around two rectangles holds nothing but them.
bool make_a_box(const Box& a, const Box& b) {
    if (a.top == b.top && a.bottom == b.bottom) return a.left <= b.right && b.left <= a.right;
    if (a.left == b.left && a.right == b.right) return a.top <= b.bottom && b.top <= a.bottom;
    return a.contains(b) || b.contains(a);
}

template <class MayJoin>
void join_pairs(std::vector<Cloud>& clouds, MayJoin&& may_join) {
    std::size_t kept = 1;
    for (std::size_t next = 1; next < clouds.size(); ++next) {
        const Cloud& cloud = clouds[next];
        const auto end = clouds.rend() - static_cast<std::ptrdiff_t>(kept - std::min(kept, most_kept_apart));
        const auto partner =
            std::find_if(clouds.rend() - static_cast<std::ptrdiff_t>(kept), end, [&](const Cloud& old) {
                return may_join(old.places(), cloud.places()) && old.same_motion(cloud);
            });
        if (partner == end) clouds[kept++] = cloud;
        else *partner = partner->within(partner->places().united(cloud.places()));
    }
    clouds.resize(kept);
}

}  // namespace

void merge(std::vector<Cloud>& clouds, Length grain) {
    if (clouds.size() < 2) return;
    const auto by_row = [](const Cloud& c) {
        return std::tie(c.body.vy, c.body.coyote, c.body.vx, c.vx_high, c.body.y, c.span_y, c.body.x, c.span_x);
    };
    if (!std::ranges::is_sorted(clouds, {}, by_row)) std::ranges::stable_sort(clouds, {}, by_row);
    join_pairs(clouds, make_a_box);
    if (clouds.size() <= most_kept_apart || grain == 0) return;

    // The stairs of a slope shred a flight. Taking the box around the shreds only adds bodies, so it is safe.
    std::ranges::stable_sort(
        clouds, {}, [](const Cloud& c) { return std::tie(c.body.vy, c.body.coyote, c.body.vx, c.vx_high, c.body.x); });
    join_pairs(clouds, [&](const Box& a, const Box& b) {
        return a.grown(grain, grain).overlaps(b) && a.united(b).height() <= 2 * grain;
    });
}

}  // namespace tilec
