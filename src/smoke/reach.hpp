#pragma once

#include "physics/world.hpp"

namespace tilec {

// How near the body comes to a goal.
struct Approach {
    Box body;
    double distance = 0;  // Between the two boxes, in the units of the physics.
};

// The world has a goal.
Approach approach_of(const World& world, const Body& body);

// Everywhere that the body can get, and perhaps more: what lies outside it is proved unreachable.
// It is a graph. Every real run follows a path through its nodes, and stays inside their traces.
// All its boxes are places of the body's top-left corner.
struct Reach {
    using NodeId = std::uint32_t;
    using NodeSet = std::vector<std::uint16_t>;  // By node; 0 for one that is not in the set.

    struct Node {
        Box places;  // Where it begins.
        std::uint64_t gate_keys = 0;
        bool at_rest = false;
        bool has_footing = false;  // At rest, on a ladder or on a moving platform.
        bool wins = false, dies = false;
    };
    struct Trace {
        Box places;
        NodeId node = 0;
    };

    std::vector<Node> nodes;  // The first holds the start.
    std::vector<std::pair<NodeId, NodeId>> edges;
    std::vector<Trace> traces;
    std::vector<std::pair<std::uint32_t, NodeId>> coin_touches;
    std::vector<bool> goals, coins;  // Which of them it touches.
    std::optional<Approach> nearest;
    std::optional<Box> way_off;  // Where a top-down body can leave the map.
    bool knows_keys = true;      // If not, every node may hold any keys.

    explicit Reach(const World& world) : goals(world.goals.size()), coins(world.coins.size()) {}

    // Notes that living bodies of a node can be at `places`.
    void trace(const World& world, NodeId node, const Box& places);
    // Notes which goals and coins of `near` they touch there.
    void touch(const World& world, Pieces near, NodeId node, const Box& places);

    bool touches_goal() const { return std::ranges::count(goals, true) > 0; }
    bool touches_all_coins() const { return std::ranges::count(coins, false) == 0; }
};

// Answers which nodes of a Reach lead to others.
class Ancestry {
public:
    explicit Ancestry(const Reach& reach);

    // Marks the nodes of `targets` with 1, those that lead straight to one with 2, and so on; the rest stay 0.
    Reach::NodeSet leading_to(Reach::NodeSet targets) const;

    template <class IsTarget>
    Reach::NodeSet leading_to_any(IsTarget&& is_target) const {
        Reach::NodeSet targets(reach_.nodes.size());
        std::ranges::transform(reach_.nodes, targets.begin(), is_target);
        return leading_to(std::move(targets));
    }

private:
    const Reach& reach_;
    std::vector<std::uint32_t> first_parent_;
    std::vector<Reach::NodeId> parents_;
};

}  // namespace tilec
