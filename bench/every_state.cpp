// A baseline: the verdict for one map and the default player, by visiting every state.
#include "support/every_state.hpp"
#include "level/derive.hpp"
#include "physics/build_world.hpp"
#include "read/input.hpp"

#include <cstdio>
#include <limits>

int main(int argc, char** argv) {
    using namespace tilec;
    if (argc != 2) return 2;
    Library library{system_disk()};
    const Map map = load_map(Source::load(system_disk(), normal_path(argv[1])), library, {});
    const Level level = derive_level(map).level;
    const World world = build_world(level, {});
    const test::EveryState result =
        test::visit_every_state({world, place_body(world, level.starts.at(0)).body}, test::Extent::first_win,
                                std::numeric_limits<std::size_t>::max());
    std::printf("%s after %zu states\n", result.reaches_goal ? "reached" : "unreachable", result.states.size());
}
