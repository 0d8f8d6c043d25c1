#include "smoke/trial.hpp"

#include "smoke/prove.hpp"

namespace tilec {

Trial run_trial(const Course& course, const Level& level, const PlayerSettings& player, const Marker& start,
                std::int64_t work) {
    Trial trial{build_world(level, {player, course.physics.edges})};
    const Placement placement = place_body(trial.world, start);
    Budget budget{work};
    trial.body = placement.body;
    trial.route = placement.fits ? prove({trial.world, trial.body, course.smoke.collect_coins}, budget).route
                                 : Route{Verdict::unreachable};
    return trial;
}

}  // namespace tilec
