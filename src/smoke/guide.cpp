#include "smoke/guide.hpp"

#include <bit>

namespace tilec {

Guide::Guide(const World& world, const Reach& reach, const Aim& aim, Budget& budget)
    : world_{world}, reach_{reach}, aim_{aim}, budget_{budget}, ancestry_{reach},
      leading_to_coins_(aim.needs_coins ? world.coins.size() : 0) {
    Reach::NodeSet targets(reach.nodes.size());
    for (const Reach::NodeId node : aim.resting_places) targets[node] = 1;
    leading_to_aim_ = aim.resting_places.empty()
                          ? ancestry_.leading_to_any([](const Reach::Node& node) { return node.wins; })
                          : ancestry_.leading_to(std::move(targets));
    sets_.push_back({std::vector<bool>(leading_to_coins_.size(), true), leading_to_coins_.size()});
    if (aim.counts_jumps) index_footings();
}

void Guide::index_footings() {
    std::vector<Piece> footings;
    const auto note = [&](Length y, std::uint16_t jumps) {
        std::uint16_t& best = best_below_.try_emplace(y, jumps).first->second;
        best = std::min(best, jumps);
    };
    for (Reach::NodeId node = 0; node < reach_.nodes.size(); ++node) {
        if (!reach_.nodes[node].has_footing || leading_to_aim_[node] == 0) continue;
        footings.push_back({.box = reach_.nodes[node].places, .index = node});
        note(reach_.nodes[node].places.bottom, leading_to_aim_[node]);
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
        const bool can_only_fall =
            body.vy > 0 && body.coyote == 0 && body.air_jumps >= world_.player.air_jumps && !world_.player.wall_jump;
        const auto below = best_below_.upper_bound(body.y);
        return can_only_fall && below != best_below_.end() ? std::max(before, below->second) : before;
    }
    found_.clear();
    footings_.find({body.x, body.y, body.x + 1, body.y + 1}, 0, found_);
    std::optional<std::uint16_t> least;
    for (const Piece& footing : found_)
        if (reach_.nodes[footing.index].gate_keys == body.gate_keys)
            least = std::min(least.value_or(unknown_jumps), leading_to_aim_[footing.index]);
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

bool Guide::is_resting_at_aim(const Body& body) const {
    if (body.vy != 0 || body.climbing || body.arriving) return false;
    return std::ranges::any_of(aim_.resting_places, [&](Reach::NodeId id) {
        const Reach::Node& node = reach_.nodes[id];
        return node.places.contains({body.x, body.y, body.x + 1, body.y + 1}) &&
               (!reach_.knows_keys || node.gate_keys == body.gate_keys);
    });
}

const Reach::NodeSet& Guide::leading_to_coin(std::uint32_t coin) {
    Reach::NodeSet& nodes = leading_to_coins_[coin];
    if (!nodes.empty()) return nodes;
    nodes.resize(reach_.nodes.size());
    for (const auto& [touched, node] : reach_.coin_touches)
        if (touched == coin) nodes[node] = 1;
    budget_.spend((std::ssize(reach_.edges) + std::ssize(reach_.coin_touches)) / 16);
    return nodes = ancestry_.leading_to(std::move(nodes));
}

const DistanceField& Guide::field(std::uint64_t gate_keys, CoinSet coins) {
    if (const auto known = fields_.find({gate_keys, coins}); known != fields_.end()) return known->second;
    Reach::NodeSet nodes = leading_to_aim_;
    std::vector<Box> targets;
    for (std::uint32_t coin = 0; coin < sets_[coins].left.size(); ++coin) {
        if (!sets_[coins].left[coin]) continue;
        std::ranges::transform(nodes, leading_to_coin(coin), nodes.begin(), std::ranges::min);
        budget_.spend(std::ssize(nodes) / 256);
        targets.push_back(world_.touching(world_.coins[coin]));
    }
    for (const Reach::NodeId node : aim_.resting_places) targets.push_back(reach_.nodes[node].places);
    if (targets.empty())
        for (const Box& goal : world_.goals) targets.push_back(world_.touching(goal));
    for (std::size_t key = 0; key < world_.keys.size(); ++key)
        if ((gate_keys >> key & 1) == 0) targets.push_back(world_.touching(world_.keys[key]));

    constexpr std::size_t most_cells_kept = 16 << 20;
    if (field_cells_ > most_cells_kept) {
        fields_.clear();
        field_cells_ = 0;
    }
    const DistanceField& made =
        fields_.try_emplace({gate_keys, coins}, world_, reach_, nodes, gate_keys, targets, budget_).first->second;
    field_cells_ += made.size();
    return made;
}

std::optional<std::uint64_t> Guide::rank(const Body& body, CoinSet coins, std::uint16_t jumps_left) {
    const std::uint32_t steps = field(body.gate_keys, coins).at(body);
    if (steps == DistanceField::hopeless) return std::nullopt;
    const std::uint64_t errands =
        sets_[coins].count + world_.keys.size() - static_cast<std::size_t>(std::popcount(body.gate_keys));
    return errands << 42 | std::uint64_t{jumps_left} << 26 | steps;
}

}  // namespace tilec
