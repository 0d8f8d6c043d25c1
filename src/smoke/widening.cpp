#include "smoke/widening.hpp"

namespace tilec {
namespace {

Length round_down(Length value, Length step) {
    return floor_div(value, step) * step;
}

Length round_up(Length value, Length step) {
    return -round_down(-value, step);
}

}  // namespace

bool joins_other_falls(const World& world, const SweepOptions& options, const BodySet& set, Pieces near) {
    const Player& player = world.player;
    if (set.body.vy != player.max_fall) return false;
    const Length spacing =
        (options.grain > player.pixel ? 4 : 16) * std::max({world.tile, player.max_fall, options.grain});
    // Not near a platform, which widening could carry a body through.
    return round_down(set.body.y, spacing) > set.body.y - set.body.vy &&
           std::ranges::count(near, Barrier::top, &Piece::barrier) == 0;
}

void round_speeds(const Player& player, const SweepOptions& options, BodySet& set) {
    constexpr Length steps = 16;
    const Length step = std::max<Length>(player.run / steps, 1);
    const bool is_set_anew = set.standing || !options.run_up;
    set.body.vx = is_set_anew ? 0 : std::max(round_down(set.body.vx, step), -player.run);
    set.vx_high = is_set_anew ? 0 : std::min(round_up(set.vx_high, step), player.run);
}

GridCover cover_on_grid(const Player& player, const SweepOptions& options, const BodySet& set, bool is_long_fall) {
    // A grid of one frame's fall moves onto itself, so joining again costs no more precision.
    const Length height = is_long_fall ? std::min(player.max_fall, player.height) : options.grain;
    // Rounding x too saves following slivers. A fall is not rounded, as it would gain that much at every joining.
    const Length width = is_long_fall ? 1 : std::clamp<Length>(player.width / 2, 1, height);
    // The rows are laid so that a jump from a floor on the grid is widened upwards only.
    const Length origin = set.body.vy < 0 ? set.body.vy - player.height + 1 : 0;
    const Box positions = set.positions().moved(0, -origin);
    const Box rounded{round_down(positions.left, width), round_down(positions.top, height),
                      round_up(positions.right, width), round_up(positions.bottom, height)};
    return {rounded.moved(0, origin), height};
}

}  // namespace tilec
