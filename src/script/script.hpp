#pragma once

#include "base/disk.hpp"
#include "level/description.hpp"
#include "level/provenance.hpp"

#include <map>
#include <set>
#include <tuple>

// The project's script; docs/scripts.md is its manual. Each map gets a Lua state of its own, so nothing that the script
// does for one map can change its results for another.
namespace tilec {

struct ScriptInputs {
    std::set<std::string> files;    // The script, and what it read.
    std::set<std::string> missing;  // What it looked for in vain.
    std::string code;               // Of all its Lua files.
};

// All that the script had to say about one map. It points into the map's layers.
struct ScriptResult {
    struct Report {
        Finding finding;
        MapPart part;
    };

    // By layer, and then by object or tile number.
    std::map<std::tuple<const Layer*, const Object*, std::uint32_t>, std::vector<Description>> descriptions;
    std::vector<Report> reports;
    std::vector<std::string> printed;
    ScriptInputs inputs;
    std::optional<Failure> failure;  // With one, only `printed` and `inputs` are of use.
    // Whether it gave a door, or has the code to give one for another map.
    bool may_give_doors = false;

    // Throws the failure, if there is one.
    std::vector<Description> describe(const Subject& subject) const;
    // False for what is surely a typing mistake in one of tilec's codes.
    bool may_report(std::string_view code) const;
};

// Runs the script, its `describe` for each thing in the map, and then its `check`. It may read below `folder`.
ScriptResult run_script(const Disk& disk, const Path& script, const Path& folder, const Map& map);

}  // namespace tilec
