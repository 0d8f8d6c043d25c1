#include "smoke/search.hpp"

#include "physics/stepper.hpp"
#include "smoke/hashing.hpp"

#include <deque>
#include <queue>

namespace tilec {
namespace {

constexpr int work_per_state = 12;
// The work after which the coarsest tier counts as stalled, if it has come no nearer.
constexpr std::int64_t patience = 20'000;

// How finely bodies are told apart, and how long buttons are held.
struct Resolution {
    int frames = 1;
    int place_shift = 0, fall_shift = 0, run_shift = 0;
    Length speed_step = 0;

    Resolution(const Player& player, int hold, Length cell)
        : frames{hold}, place_shift{shift_for(cell)}, fall_shift{shift_for(
                                                          2 * std::min(player.gravity, player.max_fall / 4) * hold)},
          run_shift{shift_for(player.run * hold / 4)}, speed_step{
                                                           std::min(player.acceleration * hold / 2, player.run / 8)} {}
};

class Search {
public:
    Search(const Task& task, const Bound& bound, const Aim& aim, Budget& budget)
        : task_{task}, world_{task.world}, aim_{aim}, budget_{budget}, guide_{task, bound, aim, budget},
          stepper_{world_}, judge_{world_, aim.care}, surroundings_{world_} {
        const Player& player = world_.player;
        const int hold =
            static_cast<int>(std::clamp<Length>(world_.tile * 2 / 3 / player.run, 1, std::max(player.fps / 8, 1)));
        const Length cell = std::min(player.run * hold, world_.tile);
        resolutions_ = {{player, hold, cell * 3 / 2}, {player, (hold + 1) / 2, cell / 2}, {player, 1, cell / 8}};
    }

    Route run() {
        consider({task_.start}, 0);
        while (!budget_.exhausted()) {
            const std::optional<std::size_t> tier = next_tier();
            if (!tier && aim_.care.is_careless()) return route_to(nearest_.second, Verdict::unreachable);
            // Where a generous route is hard to find, a plainer search has the better chance.
            if (!tier ||
                (aim_.care.clearance == Clearance::generous && left_at_progress_ - budget_.left() > 4 * patience))
                break;
            const Entry entry = tiers_[*tier].queue.top();
            tiers_[*tier].queue.pop();
            if (*tier < exact) tiers_[*tier + 1].queue.push(entry);
            const std::int64_t before = budget_.left();
            if (expand(~std::get<2>(entry), *tier)) return route_to(last_state(), Verdict::reached);
            tiers_[*tier].spent += before - budget_.left();
        }
        return route_to(nearest_.second, Verdict::undecided);
    }

private:
    static constexpr std::size_t exact = 3;

    struct State {
        Body body;
        Guide::CoinSet coins = 0;
        std::uint32_t parent = 0;
        Buttons buttons = button::none;
        std::uint16_t frames = 0;
        std::uint16_t jumps_left = Guide::unknown_jumps;  // From the last footing.
        std::uint32_t idle_frames = 0;                    // Since the start.
    };
    // The rank, the idle frames, and the state's number inverted. So of equally good states it takes those that have
    // waited least, and of those the newest.
    using Entry = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>;

    // Every state is expanded at its own tier and then at each finer one.
    struct Tier {
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        IndexSet seen;
        std::uint32_t states_seen = 0;
        std::int64_t spent = 0;  // Since the search last came nearer.
    };

    std::uint32_t last_state() const { return static_cast<std::uint32_t>(states_.size() - 1); }

    // The coarsest tier goes alone while it gets nearer. Once it stalls, all share the work, since any of them
    // may be the one that gets through.
    std::optional<std::size_t> next_tier() const {
        if (!tiers_[0].queue.empty() && left_at_progress_ - budget_.left() < patience) return 0;
        std::optional<std::size_t> best;
        const auto cost = [&](std::size_t tier) { return tiers_[tier].spent << tier; };
        for (std::size_t tier = 0; tier <= exact; ++tier)
            if (!tiers_[tier].queue.empty() && (!best || cost(tier) < cost(*best))) best = tier;
        return best;
    }

    // Time matters only to a body near a mover, or one that waits near its track; and then only as the mover's state.
    std::uint64_t movers_near(const Body& body, const Resolution& at) {
        if (world_.movers.empty()) return 0;
        const Box around = world_.box_of(body).grown(5 * world_.tile, 5 * world_.tile);
        const bool waits = body.vy == 0 && body.vx == 0;
        nearby_.clear();
        for (const Piece& piece : surroundings_.around(around, {}))
            if (piece.effect() == Effect::move && piece.box.overlaps(around) &&
                std::ranges::count(nearby_, piece.index) == 0)
                nearby_.push_back(piece.index);
        std::uint64_t hash = 0;
        for (const std::uint32_t index : nearby_) {
            const Mover& mover = world_.movers[index];
            const Box box = mover.patrol.at(body.time);
            // The many ways to break a wall differ only to a body that is right at it.
            if (mover.breaks_by && stepper_.has_broken(body, index) &&
                box.overlaps(around.grown(-4 * world_.tile, -4 * world_.tile)))
                hash ^= hash_of(index);
            else if (!mover.breaks_by && (waits || box.overlaps(around)))
                hash ^= hash_of(index, mover.patrol.travelled(body.time) >> (at.place_shift + 1),
                                mover.blink.phase(body.time) / (2 * at.frames));
        }
        return hash;
    }

    std::uint64_t signature(const State& state, std::size_t tier) {
        if (tier == exact) return hash_of(hash_of(state.body), state.coins);
        const Resolution& at = resolutions_[tier];
        Body rough = state.body;
        rough.x >>= at.place_shift;
        rough.y >>= at.place_shift;
        rough.vx >>= at.run_shift;
        rough.vy = rough.vy == 0 ? endless : rough.vy >> (world_.has_gravity() ? at.fall_shift : at.run_shift);
        rough.broken = 0;
        rough.time = 0;
        for (std::int16_t* frames : {&rough.coyote, &rough.push}) *frames = *frames != 0 ? 1 : 0;
        for (std::int16_t* frames : {&rough.hold, &rough.dash})
            *frames = static_cast<std::int16_t>((*frames + at.frames - 1) / at.frames);
        return hash_of(hash_of(rough), state.coins, movers_near(state.body, at));
    }

    // Only the exact tier compares states, and only it may rule one out for good.
    bool mark_seen(const State& state, std::uint32_t number, std::size_t tier) {
        const auto is_same = [&](std::uint32_t number_of_old) {
            if (tier < exact && !world_.abilities.keeps_speed) return true;
            const State& old = states_[number_of_old];
            // A slow body must not stand in for a fast one, or no run-up would ever be tried.
            return tier < exact ? std::abs(state.body.vx) <= std::abs(old.body.vx) + resolutions_[tier].speed_step
                                : old.body == state.body && old.coins == state.coins;
        };
        return tiers_[tier].seen.insert(signature(state, tier), number, is_same) == number;
    }

    // Keeps a state if it is new at `finest` or a coarser tier.
    void consider(State state, std::size_t finest) {
        state.jumps_left = guide_.jumps_left(state.body, state.coins, state.jumps_left);
        const std::optional<std::uint64_t> rank = guide_.rank(state.body, state.coins, state.jumps_left);
        if (!rank) return;
        const auto number = static_cast<std::uint32_t>(states_.size());
        for (std::size_t tier = 0; tier <= finest; ++tier) {
            // The finer sets are brought up to date only once they are needed.
            for (std::uint32_t& seen = tiers_[tier].states_seen; seen < number; ++seen)
                mark_seen(states_[seen], seen, tier);
            if (!mark_seen(state, number, tier)) continue;
            tiers_[tier].states_seen = number + 1;
            states_.push_back(state);
            tiers_[tier].queue.emplace(*rank, state.idle_frames, ~number);
            if (*rank < nearest_.first) {
                nearest_ = {*rank, number};
                left_at_progress_ = budget_.left();
                for (Tier& each : tiers_) each.spent = 0;
            }
            budget_.spend(work_per_state);
            return;
        }
    }

    enum class Result : std::uint8_t { lost, goes_on, arrives };

    Result judge(const State& state, Fate fate) const {
        if (is_dead(fate)) return Result::lost;
        if (aim_.traps.empty())
            return fate == Fate::at_goal && guide_.is_empty(state.coins) ? Result::arrives : Result::goes_on;
        if ((fate == Fate::at_goal && task_.ends_at_any_goal()) ||
            std::ranges::count(stepper_.coins(), aim_.missed_coin) > 0)
            return Result::lost;
        return guide_.is_trapped(state.body) ? Result::arrives : Result::goes_on;
    }

    // Holds the state's buttons until the body is somewhere new, or until something happens that it may want to react
    // to.
    Result press(State& state, std::size_t tier) {
        const State from = state;
        const int least = tier == exact ? 1 : resolutions_[tier].frames;
        while (true) {
            const Body before = state.body;
            const Fate fate = stepper_.step(state.body, state.buttons);
            budget_.spend(stepper_.work());
            ++state.frames;
            state.idle_frames += state.body.position() == before.position() ? 1 : 0;
            state.coins = guide_.collect(state.coins, stepper_.coins());
            const bool wins = fate == Fate::at_goal && guide_.is_empty(state.coins);
            if (!aim_.care.is_careless() &&
                !judge_.allows(before, state.body, state.buttons, wins ? fate : Fate::alive))
                return Result::lost;
            if (const Result result = judge(state, fate); result != Result::goes_on) return result;
            const bool has_news =
                (before.vy > 0 && state.body.vy == 0) || before.is_dashing() != state.body.is_dashing();

            if (tier == exact || has_news || state.body == before || state.frames >= 16 * least) return Result::goes_on;
            if (state.frames >= least &&
                (!is_slow(from.body, state.body, tier) || signature(state, tier) != signature(from, tier)))
                return Result::goes_on;
        }
    }

    bool is_slow(const Body& from, const Body& to, std::size_t tier) const {
        const int shift = resolutions_[tier].place_shift;
        return from.x >> shift == to.x >> shift && from.y >> shift == to.y >> shift;
    }

    bool expand(std::uint32_t number, std::size_t tier) {
        const State from = states_[number];
        // Of equally good states the newest goes first, so this order makes routes walk where they need not jump.
        const std::span<const Buttons> choices = stepper_.choices(from.body);
        for (auto buttons = choices.rbegin(); buttons != choices.rend(); ++buttons) {
            State state{from.body, from.coins, number, *buttons, 0, from.jumps_left, from.idle_frames};
            const Result result = press(state, tier);
            if (result == Result::goes_on) consider(state, tier);
            if (result != Result::arrives) continue;
            states_.push_back(state);
            return true;
        }
        return false;
    }

    Route route_to(std::uint32_t last, Verdict verdict) const {
        Route route{.verdict = verdict, .care = aim_.care};
        if (states_.empty()) return route;
        route.end = states_[last].body;
        for (std::uint32_t at = last; at != 0; at = states_[at].parent)
            append(route.replay, states_[at].buttons, states_[at].frames);
        std::ranges::reverse(route.replay);
        return route;
    }

    const Task& task_;
    const World& world_;
    const Aim& aim_;
    Budget& budget_;
    Guide guide_;
    Stepper stepper_;
    FrameJudge judge_;
    Surroundings surroundings_;
    std::vector<std::uint32_t> nearby_;
    std::vector<Resolution> resolutions_;
    std::deque<State> states_;
    std::array<Tier, exact + 1> tiers_;
    std::pair<std::uint64_t, std::uint32_t> nearest_{~std::uint64_t{0}, 0};
    std::int64_t left_at_progress_ = 0;
};

}  // namespace

Route find_route(const Task& task, const Bound& bound, const Aim& aim, Budget& budget) {
    return Search{task, bound, aim, budget}.run();
}

}  // namespace tilec
