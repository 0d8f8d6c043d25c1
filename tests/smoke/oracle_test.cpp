#include "base/text.hpp"
#include "smoke/flood.hpp"
#include "smoke/mover_bounds.hpp"
#include "smoke/sweep.hpp"
#include "smoke/timed_flood.hpp"
#include "support/every_state.hpp"
#include "support/picture_level.hpp"
#include "support/random_level.hpp"

#include <catch2/catch.hpp>
#include <cstdlib>

namespace tilec::test {
namespace {

constexpr unsigned usual_seeds = 40;

// TILEC_SEEDS=2000 makes a longer run of it.
unsigned seeds() {
    const char* text = std::getenv("TILEC_SEEDS");
    return text ? static_cast<unsigned>(parse_integer(text).value_or(1)) : usual_seeds;
}

// Finds whether a Bound holds a body, quickly enough to ask for every state.
class Cover {
public:
    Cover(const World& world, const Bound& bound) : bound_{bound} {
        std::vector<Piece> pieces;
        for (const Bound::Trace& trace : bound.traces) pieces.push_back({.box = trace.positions, .index = trace.node});
        index_ = PieceIndex{std::move(pieces)};
        top_ = bound.is_sweep ? -endless : world.bounds.top - world.player.height;
    }

    bool holds(const Body& body) {
        // Successive states lie close together.
        const auto fits = [&](const Piece& piece) {
            return piece.box.overlaps(body.position()) && bound_.holds_keys(piece.index, body.keys);
        };
        if (body.y < top_ || std::ranges::any_of(found_, fits)) return true;
        index_.find(body.position(), 0, found_);
        return std::ranges::any_of(found_, fits);
    }

private:
    const Bound& bound_;
    PieceIndex index_;
    Length top_;  // A flood ends a little above the map.
    std::vector<Piece> found_;
};

// How many comparisons were really made.
struct Counts {
    unsigned levels = 0, reached = 0, unreachable = 0, undecided = 0, run_ups = 0, soft_locks = 0;
};

class Comparison {
public:
    Comparison(const PictureLevel& level, std::size_t most_states, Counts& counts)
        : level_{level}, task_{level.world, level.start(), level.smoke.collect_coins}, most_states_{most_states},
          counts_{counts}, truth_{visit_every_state(task_, Extent::all_states, most_states)} {}

    // Every state that a real body gets into must lie inside each bound; that is what makes `unreachable` a proof.
    // The finest sweeps cost many times as much as the rest, so the caller asks for them on some levels only.
    void check_bounds(bool includes_finest) {
        check_bound(flood(task_, budget_));
        if (!level_.world.has_gravity()) {
            CHECK_FALSE(
                (truth_.reaches_goal && timed_flood_misses_goals(task_, clock_near(level_.world, {}), budget_)));
            return;
        }
        const Length pixel = level_.world.player.pixel;
        const auto coarse = sweep(task_, {.grain = 8 * pixel}, budget_);
        check_bound(coarse);
        if (includes_finest) check_bound(sweep(task_, {.grain = pixel, .widens_all_jumps = true}, budget_));
        if (includes_finest) check_bound(sweep(task_, {}, budget_));
        if (const std::int32_t clock = clock_near(level_.world, {}); clock > 1 && clock < 100)
            check_bound(sweep(task_, {.grain = 8 * pixel, .clock = clock}, budget_));
        if (const auto run_up = coarse ? RunUp::within(level_.world, *coarse) : std::nullopt) check_run_up(*run_up);
    }

    void check_verdict() {
        // A small budget keeps the test quick. Where the answer is known, the verdict must come within the usual one.
        Run run = level_.run();
        if (run.verdict == Verdict::undecided && (truth_.reaches_goal || truth_.is_complete)) {
            const SmokeSettings usual{.collect_coins = task_.needs_coins};
            run =
                smoke_test({level_.level, level_.physics, usual}, level_.world, level_.level.starts[0], Depth::verdict)
                    .value();
        }
        ++counts_.levels;
        counts_.undecided += run.verdict == Verdict::undecided ? 1 : 0;
        if (truth_.reaches_goal || truth_.is_complete) {
            CHECK(name_of(run.verdict) == (truth_.reaches_goal ? "reached" : "unreachable"));
            ++(truth_.reaches_goal ? counts_.reached : counts_.unreachable);
        }
        if (run.verdict == Verdict::reached)
            CHECK(
                wins_with({run.is_fragile ? Clearance::none : Clearance::sturdy, !run.leaves_map}, task_, run.replay));
        check_coins(run.coins);
        if (run.soft_lock) check_soft_lock(run.soft_lock->replay);
    }

private:
    std::size_t count_outside(const Bound& bound, bool only_winners) const {
        Cover cover{level_.world, bound};
        std::size_t outside = 0;
        for (std::size_t i = 0; i < truth_.states.size(); ++i) {
            const Body& body = truth_.states[i].body;
            // A body that is teleported into a hazard dies before it moves.
            const auto is_lost = [&] {
                return std::ranges::any_of(level_.world.pieces.find(level_.world.box_of(body)), &Piece::kills);
            };
            if ((!only_winners || truth_.can_win[i]) && !cover.holds(body) && !is_lost()) ++outside;
        }
        return outside;
    }

    void check_coins(const std::vector<bool>& claimed) const {
        for (std::size_t coin = 0; coin < claimed.size(); ++coin) CHECK((claimed[coin] || !truth_.coins[coin]));
    }

    void check_bound(const std::optional<Bound>& bound) const {
        REQUIRE(bound);
        CHECK(count_outside(*bound, false) == 0);
        CHECK((bound->touches_goal() || !truth_.reaches_goal));
        CHECK((std::ranges::any_of(bound->nodes, &Bound::Node::dies) || !truth_.can_die));
        check_coins(bound->coins);
    }

    void check_run_up(const RunUp& run_up) {
        const auto bound = sweep(task_, {.grain = 4 * level_.world.player.pixel, .run_up = run_up}, budget_);
        REQUIRE(bound);
        CHECK(count_outside(*bound, true) == 0);
        std::size_t too_fast = 0;
        for (std::size_t i = 0; i < truth_.states.size(); ++i) {
            const Body& body = truth_.states[i].body;
            const Range speeds = run_up.speeds(level_.world.player, body.position());
            // The sweep sets speeds by the limit only for bodies that stand on a floor.
            const auto stands = [&] {
                const Box feet = level_.world.box_of(body).moved(0, 1);
                return body.vy == 0 && std::ranges::any_of(level_.world.pieces.find(feet, body.keys), &Piece::is_solid);
            };
            if (truth_.can_win[i] && (body.vx < speeds.low || body.vx > speeds.high) && stands()) ++too_fast;
        }
        CHECK(too_fast == 0);
        counts_.run_ups += truth_.reaches_goal ? 1 : 0;
    }

    void check_soft_lock(const Replay& replay) {
        CHECK(play(level_.world, task_.start, replay, task_.needs_coins).fate == Fate::alive);
        const EveryState after = visit_every_state(task_, Extent::first_win, most_states_, replay);
        CHECK_FALSE(after.reaches_goal);
        CHECK_FALSE(after.can_die);
        ++counts_.soft_locks;
    }

    const PictureLevel& level_;
    Task task_;
    std::size_t most_states_;
    Counts& counts_;
    EveryState truth_;
    Budget budget_{SmokeSettings{}.budget};
};

Counts compare(const LevelRecipe& recipe) {
    const bool is_full_rate = recipe.fps == 60;
    // Time and free flight multiply the states, so those levels cost many times as much as the rest.
    const bool is_costly = is_full_rate || recipe.extras.find_first_of("MPZEU") != std::string_view::npos ||
                           recipe.abilities.find_first_of("xXg") != std::string_view::npos;
    const unsigned count = is_costly ? seeds() / 2 : seeds();
    Counts counts;
    for (unsigned seed = 0; seed < count; ++seed) {
        Dice dice{seed};
        const std::vector<std::string> rows = random_rows(dice, recipe);
        PictureLevel level{rows, random_player(dice, recipe), recipe.mode};
        level.smoke.budget /= 20;
        level.smoke.collect_coins = seed % 2 == 1;
        if (!place_body(level.world, level.level.starts[0]).fits) continue;
        INFO("abilities '" << recipe.abilities << "', extras '" << recipe.extras << "', seed " << seed << ":\n"
                           << join(rows, "\n"));
        Comparison comparison{level, is_full_rate ? 150'000U : 40'000U, counts};
        // A moving platform is at endlessly many heights, so without a grid its sweep has no end.
        const bool has_few_flights = recipe.abilities.empty() && recipe.extras.empty();
        comparison.check_bounds(level.world.movers.empty() && (has_few_flights || seed % (is_costly ? 40 : 10) == 0));
        comparison.check_verdict();
    }
    INFO("abilities '" << recipe.abilities << "', extras '" << recipe.extras << "': " << counts.levels << " levels, "
                       << counts.reached << " reached, " << counts.unreachable << " unreachable");
    if (seeds() < usual_seeds) return counts;
    CHECK(counts.reached + counts.unreachable >= count / 4);
    CHECK(counts.reached > 0);
    CHECK(counts.unreachable > 0);
    // A sweep lets a solid mover both block and not block, so at these few frames a second its bound is loose.
    CHECK(counts.undecided <= count / (recipe.extras.find('P') == std::string_view::npos ? 8 : 2));
    return counts;
}

TEST_CASE("the core physics agrees with visiting every state", "[oracle]") {
    compare({.extras = GENERATE("", "oo**"), .fps = GENERATE(12, 30)});
}

TEST_CASE("top-down agrees with visiting every state", "[oracle]") {
    compare({.extras = GENERATE("######oo", "####KDDDTt/\\", "####^^*|Tto"), .mode = Mode::top_down});
}

TEST_CASE("each ability agrees with visiting every state", "[oracle]") {
    compare({.abilities = GENERATE("a", "w", "c", "d", "u", "m"), .extras = "###"});
}

TEST_CASE("each ability agrees with visiting every state at 60 frames a second", "[oracle]") {
    compare({.abilities = GENERATE("", "a", "w", "c", "d", "u", "m"), .extras = "#", .fps = 60});
}

TEST_CASE("each mechanic agrees with visiting every state", "[oracle]") {
    compare({.extras = GENERATE("HH", "//\\\\", "!", "Tt", "KDDD", "Mm", "**B", "||__")});
}

TEST_CASE("each further move agrees with visiting every state", "[oracle][moves]") {
    compare({.abilities = GENERATE("f", "r", "h", "p", "x", "X", "g", "k", "A", "F"), .extras = "##Y"});
}

TEST_CASE("each zone and mover agrees with visiting every state", "[oracle][moves]") {
    compare({.extras = GENERATE("WWW", "UU", "LL", "III", "CCC", "Pm", "Zm", "Em", "bbb", "1111", "2222", "NN")});
}

TEST_CASE("mixtures of further moves agree with visiting every state", "[oracle][moves]") {
    const auto [abilities, extras] = GENERATE(table<const char*, const char*>({{"x", "##333/"},
                                                                               {"AFa", "##YY*!"},
                                                                               {"Apm", "###YI"},
                                                                               {"hfu", "#22W"},
                                                                               {"k", "##Pm/"},
                                                                               {"w", "###Pm"},
                                                                               {"Fka", "1MmC"},
                                                                               {"gd", "#UbH"},
                                                                               {"rc", "#EmL"}}));
    compare({.abilities = abilities, .extras = extras});
}

TEST_CASE("top-down momentum, zones and movers agree with visiting every state", "[oracle][moves]") {
    const auto [abilities, extras] = GENERATE(
        table<const char*, const char*>({{"m", "########"}, {"", "####UU11"}, {"", "#####Pm"}, {"", "#####Zmb"}}));
    compare({.abilities = abilities, .extras = extras, .mode = Mode::top_down});
}

TEST_CASE("mixtures agree with visiting every state", "[oracle]") {
    const auto [abilities, extras] = GENERATE(table<const char*, const char*>(
        {{"auc", "###!"}, {"wd", "###HKD*"}, {"mu", "/\\H_"}, {"cd", "Mm/!|"}, {"mw", "###Tto"}, {"a", "######MmH"}}));
    compare({.abilities = abilities, .extras = extras});
}

TEST_CASE("the run-up limit holds for every winning run", "[oracle]") {
    const Counts counts = compare({.abilities = "m", .extras = GENERATE("", "~~~~", "H", "Tt")});
    CHECK(counts.run_ups >= seeds() / 8);
}

TEST_CASE("from a soft lock the body can neither win nor die", "[oracle]") {
    const Mode mode = GENERATE(Mode::platformer, Mode::top_down);
    const Counts counts = compare({.extras = GENERATE("o", "oTt^"), .mode = mode, .has_shaft = true});
    if (mode == Mode::platformer) CHECK(counts.soft_locks >= seeds() / 10);
}

}  // namespace
}  // namespace tilec::test
