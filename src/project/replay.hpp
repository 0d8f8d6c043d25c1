#pragma once

#include "project/steps.hpp"
#include "smoke/replay_file.hpp"

namespace tilec {

// Throws a UsageError if the file cannot be read, or holds no replay.
std::vector<SavedReplay> load_replays(const Disk& disk, const std::string& file);

// Plays those of the replays that are for this map, in place of a search. Every start needs one that reaches a goal.
SmokeResult play_replays(const LoadedMap& loaded, const DerivedLevel& derived, const Playable& playable,
                         std::span<const SavedReplay> replays);

// Writes the routes of the report in a form that load_replays reads. Writes nothing if there are none.
void save_replays(Disk& disk, const LoadedMap& loaded, const FileReport& report, const std::string& file);

}  // namespace tilec
