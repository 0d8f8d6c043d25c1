#include "smoke/run_up.hpp"

#include <cmath>

namespace tilec {
namespace {

// Each frame adds at most 2·a·dx to v².
Length speed_after(const Player& player, Length on_ground, Length in_air) {
    const auto gain = [](Length rate, Length distance) {
        return 2 * static_cast<double>(rate) * static_cast<double>(std::max<Length>(distance, 0));
    };
    const double speed = std::sqrt(gain(std::max(player.acceleration, player.air_acceleration), on_ground) +
                                   gain(player.air_acceleration, in_air));
    return static_cast<Length>(std::min(speed + 1, static_cast<double>(player.run)));
}

}  // namespace

std::optional<RunUp> RunUp::within(const World& world, const Bound& bound) {
    if (!world.player.has_momentum || !bound.is_sweep || bound.has_other_drive) return std::nullopt;
    const Bound::NodeSet winning = Ancestry{bound}.leading_to(&Bound::Node::wins);
    RunUp run_up;
    run_up.anywhere_ = bound.nodes.front().positions;
    for (const Bound::Trace& trace : bound.traces)
        if (winning[trace.node] != 0) run_up.anywhere_ = run_up.anywhere_.united(trace.positions);
    run_up.ground_ = bound.grip.intersected(run_up.anywhere_);
    return run_up;
}

Range RunUp::speeds(const Player& player, const Box& positions) const {
    return {-speed_after(player, ground_.right - positions.left, anywhere_.right - ground_.right),
            speed_after(player, positions.right - ground_.left, ground_.left - anywhere_.left)};
}

}  // namespace tilec
