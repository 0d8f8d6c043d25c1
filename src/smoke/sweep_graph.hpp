#pragma once

#include "smoke/body_set.hpp"
#include "smoke/bound.hpp"
#include "smoke/hashing.hpp"

namespace tilec {

// The sets that have been met, as nodes of a Bound, and a queue of those not yet followed.
// No body is in two nodes, so each is followed once.
class SweepGraph {
public:
    SweepGraph(const Task& task, Bound& bound) : task_{task}, world_{task.world}, bound_{bound} {}

    // Makes nodes of the bodies that are new, and edges from `from` to the nodes of all of them.
    // A standing set is first spread along its floor, to save walking there frame by frame.
    void add(const BodySet& set, Bound::NodeId from);

    // The next node to follow. Its set is final from now on.
    std::optional<std::pair<Bound::NodeId, BodySet>> next();

private:
    struct Segment {
        Length left, right;
        Bound::NodeId node;
    };
    struct Row {
        BodySet kind;
        std::vector<Segment> segments;  // Left to right.
    };
    struct Entry {
        std::uint32_t row;
        bool followed = false;
        Bound::NodeId last_parent = ~Bound::NodeId{0};
    };

    std::uint32_t row_of(const BodySet& set);
    bool interrupts_walk(const Piece& piece, const Body& body) const;
    // Only the left and right of the result count.
    Box along_floor(BodySet set);
    void cover(std::uint32_t row, Length left, Length right, Bound::NodeId from);
    void link(Bound::NodeId from, Bound::NodeId to);

    const Task& task_;
    const World& world_;
    Bound& bound_;
    IndexSet row_index_;
    std::vector<Row> rows_;
    std::vector<Entry> entries_;  // By node.
    // Floors first, then flights by the jumps that they have used: a flight's parts then gather before it is followed.
    std::vector<std::vector<Bound::NodeId>> queues_;
    std::vector<std::size_t> heads_;
    std::vector<Piece> near_;
};

}  // namespace tilec
