#pragma once

#include "map/world.hpp"
#include "project/settings/configuration.hpp"

namespace tilec {

struct Input {
    Path file;                      // Normal.
    std::string shown;              // As the user would name it.
    Path relative;                  // From the folder that all inputs share; an output folder mirrors this.
    bool is_named = true;           // Not just found in a folder.
    std::optional<Path> stored_at;  // Where its bytes are, if not in `file`: another version of it.
};

struct WorldInput {
    Input input;
    std::optional<MapWorld> world;
    std::optional<Finding> failure;
};

struct Inputs {
    std::vector<Input> maps;  // Each once, in the order given; a folder's by name.
    std::vector<WorldInput> worlds;
    std::vector<Input> unreadable;  // Files in folders that may be maps: empty ones, or Git LFS pointers.
    bool is_one_file = false;
    bool may_be_empty = false;  // They are what a change affects, which may be nothing.
};

// Hidden entries, node_modules and CMake's build folders hold no maps of the project.
bool is_passed_over(const Disk& disk, const Path& folder);

// Searches folders and opens worlds. `skipped` is a folder not to search: the output's.
// Throws a UsageError for bad settings.
Inputs find_inputs(const Disk& disk, std::span<const std::string> paths, Configuration& configuration,
                   const std::optional<Path>& skipped = {});

}  // namespace tilec
