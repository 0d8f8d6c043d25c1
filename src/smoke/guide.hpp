#pragma once

#include "smoke/distance_field.hpp"
#include "smoke/sturdiness.hpp"

#include <map>

namespace tilec {

// Where a search is to end.
struct Aim {
    // If not empty, the aim is no goal. It is to come to rest in one of these nodes, without winning on the way.
    std::vector<Bound::NodeId> traps;
    std::optional<std::uint32_t> missed_coin;  // And without touching this coin.
    // Go by the jumps that are left rather than by distance. That is slower on a straight way, but is not misled where
    // the goal is just overhead and the way to it is long.
    bool counts_jumps = false;
    // With any care, a search that runs out of states has proved nothing.
    Care care;
};

// Tells the search which bodies are nearest their aim, and which can never get there.
class Guide {
public:
    using CoinSet = std::uint32_t;  // Names the set of coins still to collect; the first is all that are needed.

    static constexpr std::uint16_t unknown_jumps = 0xffff;

    Guide(const Task& task, const Bound& bound, const Aim& aim, Budget& budget);

    CoinSet collect(CoinSet coins, std::span<const std::uint32_t> touched);
    bool is_empty(CoinSet coins) const { return sets_[coins].count == 0; }
    bool is_trapped(const Body& body) const;

    // The steps through the Bound from the body's footing. In mid-air that is `before`, unless it has fallen past
    // every footing so good.
    std::uint16_t jumps_left(const Body& body, CoinSet coins, std::uint16_t before);
    // Lower is better; nothing if the body is proved to have lost.
    std::optional<std::uint64_t> rank(const Body& body, CoinSet coins, std::uint16_t jumps_left);

private:
    struct Coins {
        std::vector<bool> left;
        std::size_t count = 0;
    };

    void index_footings();
    const DistanceField& field(KeySet keys, CoinSet coins);
    const Bound::NodeSet& leading_to_coin(std::uint32_t coin);

    const World& world_;
    const Bound& bound_;
    const Aim& aim_;
    Budget& budget_;
    Ancestry ancestry_;
    Bound::NodeSet leading_to_aim_;
    std::vector<Bound::NodeSet> leading_to_coins_;
    PieceIndex traps_, footings_;
    std::map<Length, std::uint16_t> best_below_;  // By y: the fewest jumps left from any footing there or lower.
    std::vector<Coins> sets_;
    std::map<std::vector<bool>, CoinSet> set_names_;
    std::map<std::pair<KeySet, CoinSet>, DistanceField> fields_;
    std::size_t field_cells_ = 0;
};

}  // namespace tilec
