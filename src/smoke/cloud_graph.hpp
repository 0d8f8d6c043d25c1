#pragma once

#include "smoke/cloud.hpp"
#include "smoke/hashing.hpp"
#include "smoke/reach.hpp"

namespace tilec {

// The clouds that have been met, as nodes of a Reach, and a queue of those not yet followed.
// No body is in two nodes, so each is followed once.
class CloudGraph {
public:
    CloudGraph(const World& world, Reach& reach) : world_{world}, reach_{reach} {}

    // Makes nodes of the bodies that are new, and edges from `from` to the nodes of all of them.
    // A standing cloud is first spread along its floor, to save walking there frame by frame.
    void add(const Cloud& cloud, Reach::NodeId from);

    // The next node to follow. Its cloud is final from now on.
    std::optional<std::pair<Reach::NodeId, Cloud>> next();

private:
    struct Segment {
        Length left, right;
        Reach::NodeId node;
    };
    struct Row {
        Cloud kind;
        std::vector<Segment> segments;  // Left to right.
    };
    struct Entry {
        std::uint32_t row;
        bool followed = false;
        Reach::NodeId last_parent = ~Reach::NodeId{0};
    };

    std::uint32_t row_of(const Cloud& cloud);
    Box along_floor(const Cloud& cloud);
    void cover(std::uint32_t row, Length left, Length right, Reach::NodeId from);
    void link(Reach::NodeId from, Reach::NodeId to);

    const World& world_;
    Reach& reach_;
    IndexSet row_index_;
    std::vector<Row> rows_;
    std::vector<Entry> entries_;  // By node.
    // Floors first, then flights by the jumps that they have used: a flight's parts then gather before it is followed.
    std::vector<std::vector<Reach::NodeId>> queues_;
    std::vector<std::size_t> heads_;
    std::vector<Piece> near_;
};

}  // namespace tilec
