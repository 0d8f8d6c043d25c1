#pragma once

#include "physics/world.hpp"

namespace tilec {

// How near the body comes to a goal.
struct Approach {
    Box body;
    double distance = 0;  // Between the two boxes, in the units of the physics.
};

// Nothing if no goal can be touched from anywhere.
std::optional<Approach> approach_of(const World& world, const Body& body);

// What is asked of a run: from where it begins, and when it is over.
struct Task {
    const World& world;
    Body start;
    bool needs_coins = false;  // A goal counts only once every coin has been touched.

    std::size_t first_needed_coin() const { return world.first_needed_coin(needs_coins); }
    // If not, a run can go on past a goal.
    bool ends_at_any_goal() const { return first_needed_coin() == world.coins.size(); }
};

// What tells bodies apart that stand still at one place, with the same keys.
struct Posture {
    bool crouching = false, flipped = false, runs_left = false, arriving = false;

    friend constexpr bool operator==(Posture, Posture) = default;
};

// Nothing if the body is in the middle of a move, or faster across than a floor's node allows for.
std::optional<Posture> resting_posture(const World& world, const Body& body);

// Everywhere that the body can get, and perhaps more: what lies outside it is proved unreachable.
// It is a graph. Every real run follows a path through its nodes, and stays inside their traces.
struct Bound {
    using NodeId = std::uint32_t;
    using NodeSet = std::vector<std::uint16_t>;  // By node; 0 for one that is not in the set.

    struct Node {
        Box positions;  // Where it begins.
        KeySet keys = 0;
        std::optional<Posture> rest;  // If set, it holds all that a body can do which rests here in this posture.
        bool has_footing = false;     // At rest, on a ladder or on a mover.
        bool wins = false, dies = false;
    };

    struct Trace {
        Box positions;
        NodeId node = 0;
    };

    std::vector<Node> nodes;  // The first holds the start.
    std::vector<std::pair<NodeId, NodeId>> edges;
    std::vector<Trace> traces;
    std::vector<std::pair<std::uint32_t, NodeId>> coin_touches;
    std::vector<bool> goals, coins;  // Which of them it touches.
    std::optional<Approach> nearest;
    std::optional<Box> way_off;  // Where a top-down body can leave the map.

    // Only for a sweep. A flood's nodes may hold any keys.
    bool is_sweep = false;
    Length grain = 0;
    Box grip;                      // Around all positions at which the body can speed up as on the ground.
    bool has_other_drive = false;  // Something moves the body across, other than its own running.

    explicit Bound(const World& world) : goals(world.goals.size()), coins(world.coins.size()) {}

    // Notes that living bodies of a node can be at `positions`.
    void trace(const World& world, NodeId node, const Box& positions);
    // Notes which goals and coins of `near` they touch, if they cover `covered`.
    void touch(Pieces near, NodeId node, const Box& covered);

    bool holds_keys(NodeId node, KeySet keys) const { return !is_sweep || nodes[node].keys == keys; }
    bool touches_goal() const { return std::ranges::count(goals, true) > 0; }
    bool touches_needed_coins(const Task& task) const {
        return std::find(coins.begin() + static_cast<std::ptrdiff_t>(task.first_needed_coin()), coins.end(), false) ==
               coins.end();
    }
};

// Answers which nodes of a Bound lead to others.
class Ancestry {
public:
    explicit Ancestry(const Bound& bound);

    // Marks the nodes of `targets` with 1, those that lead straight to one with 2, and so on; the rest stay 0.
    Bound::NodeSet leading_to(Bound::NodeSet targets) const;
    Bound::NodeSet leading_to(bool Bound::Node::*property) const;
    Bound::NodeSet leading_to_coin(std::uint32_t coin) const;

    // What each question costs, in the units of the budget.
    std::int64_t work() const { return (std::ssize(bound_.edges) + std::ssize(bound_.coin_touches)) / 16; }

private:
    const Bound& bound_;
    std::vector<std::uint32_t> first_parent_;
    std::vector<Bound::NodeId> parents_;
};

}  // namespace tilec
