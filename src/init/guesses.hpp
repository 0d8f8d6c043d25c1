#pragma once

#include "init/reading.hpp"

// The guesses, in the order in which they are made. Each goes by what the reading has so far.
namespace tilec {

std::optional<DoorGuess> guess_doors(const Survey& survey);

// What could be solid, the best first. It is empty if tilec's words find the ground.
std::vector<Option> rank_ground(const Survey& survey, Mode mode);
// Sets what is solid and what is one-way: the first of `ranked`, and those of the others that add to it.
void choose_ground(const Survey& survey, std::vector<Option> ranked, Reading& reading);

// The reading has the ground that a platformer would have.
void guess_mode(const Survey& survey, Reading& reading);

// Hazards and ladders are chosen. Springs and moving platforms need speeds, so they are only suggested.
void guess_obstacles(const Survey& survey, Reading& reading);

// What could be the start or the goal, the best first.
std::vector<Option> rank_markers(const Survey& survey, const Reading& reading, Role role);
// Takes the first of `ranked` if it is good enough, and others for the maps that lack it.
void choose_marker(const Survey& survey, std::vector<Option> ranked, Role role, Reading& reading);

// All of the above. The result points into the survey.
Reading best_reading(const Survey& survey);

}  // namespace tilec
