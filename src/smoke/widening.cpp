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

bool joins_other_falls(const World& world, const SweepOptions& options, const BodySet& set, const Move& move,
                       Pieces near) {
    const Player& player = *move.footing.player;
    if (set.body.vy != player.max_fall && !move.intent.braked) return false;
    // Each frame of a glide can begin a free fall, and a fall in an updraught need never end, so those are joined at
    // once. Others are joined every few tiles.
    const Length spacing =
        (options.grain > player.pixel ? 4 : 16) * std::max({world.tile, player.max_fall, options.grain});
    const bool is_due = move.intent.braked || move.footing.push.y != 0
                            ? options.grain > 0
                            : round_down(set.body.y, spacing) > set.body.y - set.body.vy;
    if (!is_due || player.drop_through) return is_due;
    // Not at a platform, which widening could carry a body through.
    const Box covered = world.covered(set.positions());
    const Length row = std::max(std::abs(set.body.vy + move.footing.push.y), player.pixel);
    const Box feet{covered.left, set.body.y + player.height - row, covered.right, covered.bottom + row};
    return std::ranges::none_of(
        near, [&](const Piece& piece) { return piece.barrier() == Barrier::top && piece.top_edge().overlaps(feet); });
}

void round_speeds(const World& world, const SweepOptions& options, BodySet& set) {
    if (!world.abilities.keeps_speed) return;
    constexpr Length steps = 16;
    const Length run = world.player.run, step = std::max<Length>(run / steps, 1);
    const Length forgotten = !options.run_up ? world.abilities.slowest_run : set.standing ? run : 0;
    const auto rounded = [&](Length speed) {
        // A run must stay a run, or each node would be a little faster than the one before.
        return speed <= forgotten ? 0 : speed <= run ? std::min(round_up(speed, step), run) : round_up(speed, step);
    };
    set.body.vx = -rounded(-set.body.vx);
    set.vx_high = rounded(set.vx_high);
}

void restore_speeds(const World& world, const SweepOptions& options, BodySet& set) {
    if (!world.abilities.keeps_speed) return;
    if (!options.run_up) set.allow_speeds({-world.abilities.slowest_run, world.abilities.slowest_run});
    else if (set.standing) set.allow_speeds(options.run_up->speeds(world.player, set.positions()));
}

GridCover cover_on_grid(const Player& player, const SweepOptions& options, const BodySet& set, Entry entry,
                        Length push_y) {
    const bool is_steady = entry == Entry::steady_fall;
    // A grid of one frame's fall moves onto itself, so joining again costs no more precision.
    const Length height = is_steady ? std::clamp(std::abs(set.body.vy + push_y), std::min(player.pixel, set.body.vy),
                                                 std::max(player.height, player.pixel))
                                    : options.grain;
    // Rounding x too saves following slivers. A fall is not rounded, as it would gain that much at every joining.
    const Length width = is_steady ? 1 : std::clamp<Length>(player.width / 2, 1, height);
    // The rows are laid so that a jump from a floor on the grid is widened upwards only.
    const Length origin = set.body.vy < 0 && !set.body.flipped ? set.body.vy - player.height + 1 : 0;
    const Box positions = set.positions().moved(0, -origin);
    const Box rounded{round_down(positions.left, width), round_down(positions.top, height),
                      round_up(positions.right, width), round_up(positions.bottom, height)};
    return {rounded.moved(0, origin), height};
}

}  // namespace tilec
