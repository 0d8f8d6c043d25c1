#pragma once

#include "cli/workspace.hpp"
#include "report/file_report.hpp"

namespace tilec {

// How far to take a map.
enum class Stage : std::uint8_t {
    map,      // Read it.
    level,    // And derive its level.
    rules,    // All rules but those about playing it.
    markers,  // Those too, but no smoke test.
    smoke,    // The smoke test, unless the settings skip it.
    picture,  // And its region and repairs.
    advice,   // And its margin.
};

// A level file was proved when it was made, and does not store the player that it was proved for.
enum class LevelFiles : std::uint8_t { play, trust };

// One map, read and checked. Its parts point at each other, so it stays where it is made.
class Examination {
public:
    // A fault in the map becomes a finding; only bad settings throw.
    Examination(Workspace& workspace, const Input& input, Stage stage, LevelFiles level_files = LevelFiles::play);
    Examination(const Examination&) = delete;
    Examination& operator=(const Examination&) = delete;

    Settings settings;
    std::optional<Map> map;      // None if it cannot be read.
    std::optional<Level> level;  // There from Stage::level on whenever `map` is, unless a limit was passed.
    std::optional<World> world;  // From Stage::markers on, unless the map is scenery.
    std::vector<const Marker*> playable_starts;
    FileReport report;
    bool is_passed_over = false;  // Found in a folder, but no level: automapping rules.
    bool is_level_file = false;

    // For a finding that comes later, such as one about the output.
    void add(Finding finding);

    // The map, and every file that decides what becomes of it.
    std::vector<std::string> files_read() const;
    // Those, and the images and the files of properties that it names, whether they are there or not.
    std::vector<std::string> files_named() const;

private:
    void run(Workspace& workspace, const Input& input, Stage stage, LevelFiles level_files,
             std::optional<FindingsLog>& log);
    void play(Stage stage, FindingsLog& log);

    std::optional<Path> settings_file_;
};

}  // namespace tilec
