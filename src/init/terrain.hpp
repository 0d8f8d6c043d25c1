#pragma once

#include "init/survey.hpp"

// Rough questions about the ground of a level, answered cell by cell.
namespace tilec {

// A guess may make markers of more tiles than the limits allow. Its level is then empty.
Level level_or_nothing(const Map& map, const LevelSettings& settings);

bool is_ground_at(const Level& level, Cell cell);
std::size_t count_ground(const Level& level);

// How a thing lies against the ground.
struct Stance {
    bool is_buried = false;
    bool has_floor = false, has_ceiling = false;  // Within a tile of it.
};
Stance stance_of(const Level& level, const Rect& box);

// The lowest free cell with ground under it, in the first column that has one.
std::optional<Cell> first_standing_place(const Level& level);
bool can_stand_at_right_edge(const Level& level);

}  // namespace tilec
