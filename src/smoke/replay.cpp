#include "smoke/replay.hpp"

#include "base/text.hpp"

namespace tilec {
namespace {

constexpr std::string_view letters = "LRUDJX";  // In the order of the bits.

}  // namespace

void append(Replay& replay, Buttons buttons, std::int64_t frames) {
    if (!replay.empty() && replay.back().buttons == buttons) replay.back().frames += frames;
    else replay.push_back({buttons, frames});
}

std::int64_t frames_of(const Replay& replay) {
    std::int64_t frames = 0;
    for (const Press& press : replay) frames += press.frames;
    return frames;
}

Replay first_frames(const Replay& replay, std::int64_t frames) {
    Replay part;
    for (auto press = replay.begin(); press != replay.end() && frames > 0; frames -= press++->frames)
        if (press->frames > 0) append(part, press->buttons, std::min(press->frames, frames));
    return part;
}

std::string buttons_text(Buttons buttons) {
    std::string text;
    for (std::size_t bit = 0; bit < letters.size(); ++bit)
        if ((buttons >> bit & 1) != 0) text += letters[bit];
    return text;
}

std::optional<Buttons> parse_buttons(std::string_view text) {
    Buttons buttons = button::none;
    for (const char letter : text) {
        const std::size_t bit = to_lower(letters).find(to_lower(letter));
        if (bit == std::string::npos) return std::nullopt;
        buttons |= static_cast<Buttons>(1U << bit);
    }
    return buttons;
}

Timeline timeline_of(Stepper& stepper, const Body& start, const Replay& replay) {
    Timeline timeline{.bodies = {start}};
    Body body = start;
    for (const Press& press : replay) {
        for (std::int64_t frame = 0; frame < press.frames; ++frame) {
            stepper.step(body, press.buttons);
            timeline.buttons.push_back(press.buttons);
            timeline.bodies.push_back(body);
        }
    }
    return timeline;
}

Playback play(const World& world, const Body& start, const Replay& replay, bool needs_coins,
              const std::function<void(const Body&)>& on_frame) {
    const std::size_t first_needed = world.first_needed_coin(needs_coins);
    Playback playback{.body = start, .coins_left = world.coins.size() - first_needed};
    std::vector<bool> left(first_needed, false);
    left.resize(world.coins.size(), true);
    Stepper stepper{world};
    for (const Press& press : replay) {
        for (std::int64_t frame = 0; frame < press.frames; ++frame) {
            playback.fate = stepper.step(playback.body, press.buttons);
            ++playback.frames;
            if (on_frame) on_frame(playback.body);
            for (const std::uint32_t coin : stepper.coins()) {
                playback.coins_left -= left[coin] ? 1 : 0;
                left[coin] = false;
            }
            if (playback.coins_left > 0 && !is_dead(playback.fate)) playback.fate = Fate::alive;
            if (playback.fate != Fate::alive) return playback;
        }
    }
    return playback;
}

}  // namespace tilec
