#include "base/text.hpp"
#include "smoke/flood.hpp"
#include "smoke/sweep.hpp"
#include "support/every_state.hpp"
#include "support/random_level.hpp"

#include <catch2/catch.hpp>
#include <cstdlib>

namespace tilec::test {
namespace {

constexpr std::size_t most_states = 40'000;

constexpr unsigned usual_seeds = 40;

// TILEC_SEEDS=2000 makes a longer run of it.
unsigned seeds() {
    const char* text = std::getenv("TILEC_SEEDS");
    return text ? static_cast<unsigned>(parse_integer(text).value_or(1)) : usual_seeds;
}

// Finds whether a Reach holds a body, quickly enough to ask for every state.
class Cover {
public:
    Cover(const World& world, const Reach& reach) : knows_keys_{reach.knows_keys}, reach_{reach} {
        std::vector<Piece> pieces;
        for (const Reach::Trace& trace : reach.traces) pieces.push_back({.box = trace.places, .index = trace.node});
        index_ = PieceIndex{std::move(pieces)};
        top_ = reach.knows_keys ? -endless : world.bounds.top - world.player.height;
    }

    bool holds(const Body& body) {
        found_.clear();
        index_.find({body.x, body.y, body.x + 1, body.y + 1}, 0, found_);
        return body.y < top_ || std::ranges::any_of(found_, [&](const Piece& piece) {
                   return !knows_keys_ || reach_.nodes[piece.index].gate_keys == body.gate_keys;
               });
    }

private:
    bool knows_keys_;
    const Reach& reach_;
    PieceIndex index_;
    Length top_;  // A flood ends a little above the map.
    std::vector<Piece> found_;
};

// Every state that a real body gets into must lie inside each of the bounds; that is what makes `unreachable` a proof.
EveryState visit_inside_bounds(const PictureLevel& level) {
    const World& world = level.world;
    std::vector<Reach> bounds;
    const auto add = [&](std::optional<Reach> reach) {
        if (reach) bounds.push_back(std::move(*reach));
    };
    Budget budget{500'000};
    add(flood(world, level.start(), budget));
    if (!world.top_down) {
        add(sweep(world, level.start(), {.grain = 8 * world.player.pixel}, budget));
        add(sweep(world, level.start(), {.grain = world.player.pixel, .widens_all_jumps = true}, budget));
        add(sweep(world, level.start(), {}, budget));
    }
    std::vector<Cover> covers;
    covers.reserve(bounds.size());
    for (const Reach& reach : bounds) covers.emplace_back(world, reach);

    std::size_t escaped = 0;
    const EveryState truth = visit_every_state(world, level.start(), most_states, [&](const Body& body) {
        for (Cover& cover : covers) escaped += cover.holds(body) ? 0 : 1;
    });
    CHECK(escaped == 0);
    return truth;
}

void compare(std::string_view abilities, std::string_view extras, Mode mode = Mode::platformer) {
    std::array<unsigned, 3> verdicts{};
    for (unsigned seed = 0; seed < seeds(); ++seed) {
        Dice dice{seed};
        const std::vector<std::string> rows = random_rows(dice, extras);
        PictureLevel level{rows, random_player(dice, abilities.empty() && !extras.empty() ? "-" : abilities), mode};
        level.smoke.budget /= 10;
        if (!place_body(level.world, level.level.starts[0]).fits) continue;
        INFO("abilities '" << abilities << "', extras '" << extras << "', seed " << seed << ":\n" << join(rows, "\n"));
        const EveryState truth = visit_inside_bounds(level);
        const Run run = level.run();
        ++verdicts[static_cast<std::size_t>(run.verdict)];
        if (truth.reaches_goal || truth.is_complete)
            CHECK(name_of(run.verdict) == (truth.reaches_goal ? "reached" : "unreachable"));
        if (run.verdict == Verdict::reached)
            CHECK(play(level.world, run.body, run.replay, false).fate == Fate::at_goal);
        if (!run.soft_lock) continue;
        const Body locked = play(level.world, run.body, run.soft_lock->replay, false).body;
        CHECK_FALSE(visit_every_state(level.world, locked, most_states).reaches_goal);
    }
    // The levels must put both answers to the test.
    INFO("abilities '" << abilities << "', extras '" << extras << "'");
    if (seeds() < usual_seeds) return;
    CHECK(verdicts[static_cast<std::size_t>(Verdict::reached)] > 0);
    CHECK(verdicts[static_cast<std::size_t>(Verdict::unreachable)] > 0);
    CHECK(verdicts[static_cast<std::size_t>(Verdict::undecided)] <= seeds() / 20);
}

TEST_CASE("the core physics agrees with visiting every state", "[oracle]") {
    compare("", "");
}

TEST_CASE("top-down agrees with visiting every state", "[oracle]") {
    compare("", GENERATE("######", "####KDDDTt/\\"), Mode::top_down);
}

TEST_CASE("each ability agrees with visiting every state", "[oracle]") {
    compare(GENERATE("a", "w", "c", "d", "u", "m"), "###");
}

TEST_CASE("each mechanic agrees with visiting every state", "[oracle]") {
    compare("", GENERATE("HH", "//\\\\", "!", "Tt", "KDDD", "Mm"));
}

TEST_CASE("mixtures agree with visiting every state", "[oracle]") {
    const auto [abilities, extras] = GENERATE(table<const char*, const char*>(
        {{"auc", "###!"}, {"wd", "###HKD"}, {"mu", "/\\H"}, {"cd", "Mm/!"}, {"mw", "###Tt"}, {"a", "###MmH"}}));
    compare(abilities, extras);
}

}  // namespace
}  // namespace tilec::test
