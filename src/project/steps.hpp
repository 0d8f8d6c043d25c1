#pragma once

#include "project/workspace.hpp"
#include "report/file_report.hpp"
#include "script/script.hpp"

// The steps that one map goes through: load, derive, check, prepare, prove. Each takes what the earlier ones returned,
// and changes none of it. A fault that ends the work on the map is thrown as a Failure; findings come back graded.
namespace tilec {

struct LoadedMap {
    // What a level file has beyond its layers and tilesets.
    struct Stored {
        Source source;
        DerivedLevel derived;
    };

    Input input;
    Settings settings;
    Map map;
    std::optional<Stored> level_file;
    std::shared_ptr<const ScriptResult> script;  // Null if the project has none.
};

// Reads a map in any format, or a level file, with all that it refers to, and runs the project's script on it. An
// error in the script comes out of `derive`, so that what the script read is known even then.
LoadedMap load(Workspace& workspace, const Input& input);

// Its collision, markers and mechanics. A level file has them already. The result points into `loaded`.
DerivedLevel derive(Workspace& workspace, const LoadedMap& loaded);

// All the rules that do not need a player.
Findings check(Workspace& workspace, const LoadedMap& loaded, const DerivedLevel& derived);

// A level with its player, ready to be played.
struct Playable {
    World world;
    PlayerSummary player;
    std::vector<const Marker*> starts;  // Those of the level that a run can begin at.
    Findings findings;                  // Of the rules on roles and markers.
};

// The level must not be scenery.
Playable prepare(const LoadedMap& loaded, const DerivedLevel& derived);

struct SmokeResult {
    std::vector<Run> runs;
    Findings findings;
};

// The smoke test from each start.
SmokeResult prove(const LoadedMap& loaded, const DerivedLevel& derived, const Playable& playable, Depth depth);

// Runs check, prepare and prove, as far as the mode and the settings allow, and adds their results to the report. With
// no `depth` it stops before prove. Returns nothing for scenery.
std::optional<Playable> check_and_prove(Workspace& workspace, const LoadedMap& loaded, const DerivedLevel& derived,
                                        std::optional<Depth> depth, FileReport& report);

// Grades one more finding about the map, such as one about its output, and adds it to the report.
void add_finding(const LoadedMap& loaded, Finding finding, FileReport& report);

// Whether other maps can affect this one, through doors.
bool may_have_doors(const LoadedMap& loaded);
// The doors of all maps of the project that this map belongs to.
const ProjectDoors& doors_of_project(Workspace& workspace, const Path& map);

// The map, and every file that decides what becomes of it.
std::vector<std::string> files_read(const LoadedMap& loaded);
// Those, and the images and files that it names or that the script looks for, whether they exist or not.
std::vector<std::string> files_named(const LoadedMap& loaded);

}  // namespace tilec
