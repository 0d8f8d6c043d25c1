#pragma once

#include "map/plane.hpp"
#include "read/source.hpp"
#include "smoke/replay.hpp"

namespace tilec {

struct SavedReplay {
    std::string map;            // As the report names it; empty if the file does not say.
    std::optional<Cell> start;  // Likewise.
    Replay replay;
};

inline constexpr std::int64_t longest_replay = 10'000'000;  // Frames.

// Reads a list of {"keys", "frames"}, an object with such a `replay`, or all the replays of a JSON report.
// Throws a Failure if it is none of these.
std::vector<SavedReplay> read_replays(const Source& source);

}  // namespace tilec
