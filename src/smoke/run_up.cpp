#include "smoke/run_up.hpp"

#include <cmath>

namespace tilec {

RunUp::RunUp(const World& world, const Reach& reach) {
    const Player& player = world.player;
    limited_ = player.has_momentum && world.carriers.empty() && player.wall_lock_frames == 0;
    if (!limited_) return;
    const Reach::NodeSet winning = Ancestry{reach}.leading_to_any([](const Reach::Node& node) { return node.wins; });
    ground_ = anywhere_ = reach.nodes.front().places;
    for (const Reach::Trace& trace : reach.traces)
        if (winning[trace.node] != 0) anywhere_ = anywhere_.united(trace.places);
    for (const Reach::Node& node : reach.nodes)
        if (node.at_rest && node.places.overlaps(anywhere_))
            ground_ = ground_.united(node.places.intersected(anywhere_));
    // A body has grip a frame's run past the end of a floor, and on ladders wherever they are.
    ground_ = world.has_ladders ? anywhere_ : ground_.grown(player.run, 0);
}

// Each frame adds at most 2·a·dx to v².
Length RunUp::bound(const Player& player, Length on_ground, Length in_air) const {
    if (!limited_) return player.run;
    const auto gain = [](Length rate, Length distance) {
        return 2 * static_cast<double>(rate) * static_cast<double>(std::max<Length>(distance, 0));
    };
    const double speed = std::sqrt(gain(std::max(player.acceleration, player.air_acceleration), on_ground) +
                                   gain(player.air_acceleration, in_air));
    return static_cast<Length>(std::min(speed + 1, static_cast<double>(player.run)));
}

}  // namespace tilec
