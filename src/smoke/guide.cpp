#include "smoke/guide.hpp"

#include <bit>

namespace tilec {

Guide::Guide(const Task& task, const Bound& bound, const Aim& aim, Budget& budget)
    : world_{task.world}, bound_{bound}, aim_{aim}, budget_{budget}, ancestry_{bound},
      leading_to_coins_(world_.coins.size()) {
    Bound::NodeSet targets(bound.nodes.size());
    std::vector<Piece> traps;
    for (const Bound::NodeId node : aim.traps) {
        targets[node] = 1;
        traps.push_back({.box = bound.nodes[node].positions, .index = node});
    }
    traps_ = PieceIndex{std::move(traps)};
    leading_to_aim_ =
        aim.traps.empty() ? ancestry_.leading_to(&Bound::Node::wins) : ancestry_.leading_to(std::move(targets));
    Coins needed{std::vector<bool>(world_.coins.size())};
    for (std::size_t coin = task.first_needed_coin(); aim.traps.empty() && coin < needed.left.size();
         ++coin, ++needed.count)
        needed.left[coin] = true;
    sets_.push_back(std::move(needed));
    if (aim.counts_jumps) index_footings();
}

void Guide::index_footings() {
    std::vector<Piece> footings;
    const auto note = [&](Length y, std::uint16_t jumps) {
        std::uint16_t& best = best_below_.try_emplace(y, jumps).first->second;
        best = std::min(best, jumps);
    };
    for (Bound::NodeId node = 0; node < bound_.nodes.size(); ++node) {
        if (!bound_.nodes[node].has_footing || leading_to_aim_[node] == 0) continue;
        footings.push_back({.box = bound_.nodes[node].positions, .index = node});
        note(bound_.nodes[node].positions.bottom, leading_to_aim_[node]);
    }
    for (const Box& goal : world_.goals) note(goal.bottom, 0);
    std::uint16_t best = unknown_jumps;
    for (auto entry = best_below_.rbegin(); entry != best_below_.rend(); ++entry)
        entry->second = best = std::min(best, entry->second);
    footings_ = PieceIndex{std::move(footings)};
}

std::uint16_t Guide::jumps_left(const Body& body, CoinSet coins, std::uint16_t before) {
    if (!aim_.counts_jumps || !is_empty(coins)) return before;
    if (body.vy != 0 && !body.climbing) {
        const Player& player = world_.player;
        const bool can_only_fall = body.vy > 0 && !body.flipped && body.coyote == 0 &&
                                   body.air_jumps >= player.jumps.in_air && body.dashes >= player.dash.count &&
                                   !player.jumps.off_walls;
        const auto below = best_below_.upper_bound(body.y);
        return can_only_fall && below != best_below_.end() ? std::max(before, below->second) : before;
    }
    std::optional<std::uint16_t> least;
    footings_.for_each(body.position(), 0, [&](const Piece& footing) {
        if (bound_.holds_keys(footing.index, body.keys))
            least = std::min(least.value_or(unknown_jumps), leading_to_aim_[footing.index]);
    });
    return least.value_or(before);
}

Guide::CoinSet Guide::collect(CoinSet coins, std::span<const std::uint32_t> touched) {
    for (const std::uint32_t coin : touched) {
        if (is_empty(coins) || !sets_[coins].left[coin]) continue;
        Coins fewer = sets_[coins];
        fewer.left[coin] = false;
        --fewer.count;
        budget_.spend(4 + std::ssize(fewer.left) / 16);
        const auto [entry, is_new] = set_names_.try_emplace(fewer.left, static_cast<CoinSet>(sets_.size()));
        if (is_new) sets_.push_back(std::move(fewer));
        coins = entry->second;
    }
    return coins;
}

bool Guide::is_trapped(const Body& body) const {
    const auto posture = aim_.traps.empty() ? std::nullopt : resting_posture(world_, body);
    if (!posture) return false;
    bool is_in_one = false;
    traps_.for_each(body.position(), 0, [&](const Piece& trap) {
        const bool is_alike = !bound_.is_sweep || bound_.nodes[trap.index].rest == posture;
        is_in_one = is_in_one || (is_alike && bound_.holds_keys(trap.index, body.keys));
    });
    return is_in_one;
}

const Bound::NodeSet& Guide::leading_to_coin(std::uint32_t coin) {
    Bound::NodeSet& nodes = leading_to_coins_[coin];
    if (!nodes.empty()) return nodes;
    budget_.spend(ancestry_.work());
    return nodes = ancestry_.leading_to_coin(coin);
}

const DistanceField& Guide::field(KeySet keys, CoinSet coins) {
    if (const auto known = fields_.find({keys, coins}); known != fields_.end()) return known->second;
    Bound::NodeSet nodes = leading_to_aim_;
    std::vector<Box> targets;
    for (std::uint32_t coin = 0; coin < sets_[coins].left.size(); ++coin) {
        if (!sets_[coins].left[coin]) continue;
        std::ranges::transform(nodes, leading_to_coin(coin), nodes.begin(), std::ranges::min);
        budget_.spend(std::ssize(nodes) / 256);
        targets.push_back(world_.touching(world_.coins[coin]));
    }
    for (const Bound::NodeId node : aim_.traps) targets.push_back(bound_.nodes[node].positions);
    if (targets.empty())
        for (const Box& goal : world_.goals) targets.push_back(world_.touching(goal));
    for (std::size_t key = 0; key < world_.keys.size(); ++key)
        if ((keys & key_bit(key)) == 0) targets.push_back(world_.touching(world_.keys[key]));

    constexpr std::size_t most_cells_kept = 16 << 20;
    if (field_cells_ > most_cells_kept) {
        fields_.clear();
        field_cells_ = 0;
    }
    const DistanceField& made =
        fields_.try_emplace({keys, coins}, world_, bound_, nodes, keys, targets, budget_).first->second;
    field_cells_ += made.size();
    return made;
}

std::optional<std::uint64_t> Guide::rank(const Body& body, CoinSet coins, std::uint16_t jumps_left) {
    const std::uint32_t steps = field(body.keys, coins).at(body);
    if (steps == DistanceField::hopeless) return std::nullopt;
    const std::uint64_t errands =
        sets_[coins].count + world_.keys.size() - static_cast<std::size_t>(std::popcount(body.keys));
    return errands << 42 | std::uint64_t{jumps_left} << 26 | steps;
}

}  // namespace tilec
