#include "smoke/body_set.hpp"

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
void join_pairs(std::vector<BodySet>& sets, MayJoin&& may_join) {
    std::size_t kept = 1;
    for (std::size_t next = 1; next < sets.size(); ++next) {
        const BodySet& set = sets[next];
        const auto end = sets.rend() - static_cast<std::ptrdiff_t>(kept - std::min(kept, most_kept_apart));
        const auto partner =
            std::find_if(sets.rend() - static_cast<std::ptrdiff_t>(kept), end, [&](const BodySet& old) {
                return may_join(old.positions(), set.positions()) && old.same_motion(set);
            });
        if (partner == end) sets[kept++] = set;
        else *partner = partner->within(partner->positions().united(set.positions()));
    }
    sets.resize(kept);
}

}  // namespace

void merge(std::vector<BodySet>& sets, Length grain, bool has_many_flights) {
    if (sets.size() < 2) return;
    const auto by_row = [](const BodySet& c) {
        return std::tie(c.body.vy, c.body.crouching, c.body.coyote, c.body.push, c.body.vx, c.vx_high, c.body.y,
                        c.span_y, c.body.x, c.span_x);
    };
    if (!std::ranges::is_sorted(sets, {}, by_row)) std::ranges::stable_sort(sets, {}, by_row);
    join_pairs(sets, make_a_box);
    if (sets.size() <= most_kept_apart || grain == 0) return;

    // The stairs of a slope split a flight into many small sets. Taking the box around them only adds bodies, so it is
    // safe.
    std::ranges::stable_sort(sets, {}, [](const BodySet& c) {
        return std::tie(c.body.vy, c.body.crouching, c.body.coyote, c.body.push, c.body.vx, c.vx_high, c.body.x);
    });
    join_pairs(sets, [&](const Box& a, const Box& b) {
        return a.grown(grain, grain).overlaps(b) && (has_many_flights || a.united(b).height() <= 2 * grain);
    });
}

}  // namespace tilec
