#pragma once

#include "physics/stepper.hpp"

#include <functional>
#include <string>

namespace tilec {

struct Press {
    Buttons buttons = button::none;
    std::int64_t frames = 0;

    friend bool operator==(const Press&, const Press&) = default;
};

using Replay = std::vector<Press>;

// Lengthens the last press if it has the same buttons.
void append(Replay& replay, Buttons buttons, std::int64_t frames);
std::int64_t frames_of(const Replay& replay);
Replay first_frames(const Replay& replay, std::int64_t frames);

// From the letters L R U D J X.
std::string buttons_text(Buttons buttons);
std::optional<Buttons> parse_buttons(std::string_view text);

// A replay, frame by frame.
struct Timeline {
    std::vector<Buttons> buttons;
    std::vector<Body> bodies;  // Before each frame, and after the last.
};

Timeline timeline_of(Stepper& stepper, const Body& start, const Replay& replay);

struct Playback {
    Fate fate = Fate::alive;  // `alive` if the buttons ran out first.
    std::int64_t frames = 0;
    Body body;
    std::size_t coins_left = 0;  // Of those that the goal waits for.
};

// Plays buttons through the plain frame function, until the body wins or dies. `on_frame` sees the body after each
// frame.
Playback play(const World& world, const Body& start, const Replay& replay, bool needs_coins,
              const std::function<void(const Body&)>& on_frame = {});

}  // namespace tilec
