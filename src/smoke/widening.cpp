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

bool joins_other_falls(const World& world, const SweepOptions& options, const Cloud& cloud, Pieces near) {
    const Player& player = world.player;
    if (cloud.body.vy != player.max_fall) return false;
    const Length spacing =
        (options.grain > player.pixel ? 4 : 16) * std::max({world.tile, player.max_fall, options.grain});
    // Not near a platform, which widening could carry a body through.
    return round_down(cloud.body.y, spacing) > cloud.body.y - cloud.body.vy &&
           std::ranges::count(near, Piece::Kind::platform, &Piece::kind) == 0;
}

void round_speeds(const Player& player, const SweepOptions& options, Cloud& cloud) {
    constexpr Length steps = 16;
    const Length step = std::max<Length>(player.run / steps, 1);
    const bool is_set_anew = cloud.standing || options.run_up.is_unlimited();
    cloud.body.vx = is_set_anew ? 0 : std::max(round_down(cloud.body.vx, step), -player.run);
    cloud.vx_high = is_set_anew ? 0 : std::min(round_up(cloud.vx_high, step), player.run);
}

GridCover cover_on_grid(const Player& player, const SweepOptions& options, const Cloud& cloud, bool is_long_fall) {
    // A grid of one frame's fall moves onto itself, so joining again costs no more precision.
    const Length height = is_long_fall ? std::min(player.max_fall, player.height) : options.grain;
    // Rounding x too saves following slivers. A fall is not rounded, as it would gain that much at every joining.
    const Length width = is_long_fall ? 1 : std::clamp<Length>(player.width / 2, 1, height);
    // The rows are laid so that a jump from a floor on the grid is widened upwards only.
    const Length origin = cloud.body.vy < 0 ? cloud.body.vy - player.height + 1 : 0;
    const Box places = cloud.places().moved(0, -origin);
    const Box rounded{round_down(places.left, width), round_down(places.top, height), round_up(places.right, width),
                      round_up(places.bottom, height)};
    return {rounded.moved(0, origin), height};
}

}  // namespace tilec
