#pragma once

#include "base/finding.hpp"
#include "level/level.hpp"
#include "map/map.hpp"
#include "picture/feature.hpp"

// All that a picture shows besides the map, already worked out: pictures hold no physics.
namespace tilec {

// Where a box is in each frame, from before the first.
using Track = std::vector<Rect>;

struct MoverTrack {
    Colour colour;
    Track boxes;  // A box has no size while the mover is gone. After the last one, it stays there.
};

struct BrokenBlock {
    std::size_t frame = 0;  // The first without it.
    Rect box;
};

// Something that the player does, such as the way from one start to a goal.
struct Recording {
    std::string title;
    Track body;                     // Empty if no keys are known.
    std::vector<std::string> keys;  // Those held in each frame: one fewer than the body has boxes.
    std::vector<MoverTrack> movers;
    std::vector<BrokenBlock> broken_blocks;
    std::optional<Rect> nearest;   // The body where it came nearest to a goal that it did not reach.
    std::optional<Label> barrier;  // What stops it, if that is known.
    bool ends_in_trap = false;
};

struct Annotations {
    std::string title;
    std::string verdict;  // The smoke test's, or "failed" if the map fails for another reason. Empty if neither.
    bool has_failed = false;
    std::string player;  // What the verdict assumes, in a few words.
    Findings findings;   // Graded, and in the order in which they are to be numbered.
    std::vector<Rect> reachable;
    std::vector<Feature> maybe_solid;
    std::vector<Recording> runs;
    int frames_per_second = 60;
};

}  // namespace tilec
