#pragma once

#include <cstdint>
#include <string_view>

// What the names in a map hint at. Unlike the vocabulary, these words decide nothing alone: they add points to a guess.
namespace tilec {

enum class Topic : std::uint8_t {
    start,
    goal,
    door,
    floor,  // Solid when seen from the side, but walked over when seen from above.
    wall,   // Solid in both views.
    ledge,  // May be one-way.
    hazard,
    ladder,
    spring,
    mover,
    actor,  // Enemies and things to pick up.
    decoration,
    side_view,
    top_view
};

struct Hint {
    std::string_view word;
    int points = 0;

    explicit operator bool() const { return points > 0; }
};

// The strongest word on the topic in a name such as "PlayerSpawn_2". It has no points if there is none.
Hint hint_in(std::string_view name, Topic topic);
// The same, less a point for each word on another topic: "cave exit" is less likely to be the goal than "exit".
Hint strict_hint_in(std::string_view name, Topic topic);

}  // namespace tilec
