#include "smoke/replay.hpp"

#include "base/text.hpp"

namespace tilec {
namespace {

constexpr std::string_view letters = "LRUDJ";  // In the order of the bits.

}  // namespace

void append(Replay& replay, Buttons keys, std::int64_t frames) {
    if (!replay.empty() && replay.back().keys == keys) replay.back().frames += frames;
    else replay.push_back({keys, frames});
}

std::int64_t frames_of(const Replay& replay) {
    std::int64_t frames = 0;
    for (const KeyPress& press : replay) frames += press.frames;
    return frames;
}

std::string keys_text(Buttons keys) {
    std::string text;
    for (std::size_t bit = 0; bit < letters.size(); ++bit)
        if ((keys >> bit & 1) != 0) text += letters[bit];
    return text;
}

std::optional<Buttons> parse_keys(std::string_view text) {
    Buttons keys = button::none;
    for (const char letter : text) {
        const std::size_t bit = to_lower(letters).find(to_lower(letter));
        if (bit == std::string::npos) return std::nullopt;
        keys |= static_cast<Buttons>(1U << bit);
    }
    return keys;
}

Playback play(const World& world, const Body& start, const Replay& replay, bool needs_coins,
              const std::function<void(const Body&)>& on_frame) {
    Playback playback{.body = start, .coins_left = needs_coins ? world.coins.size() : 0};
    std::vector<bool> left(world.coins.size(), needs_coins);
    Stepper stepper{world};
    for (const KeyPress& press : replay) {
        for (std::int64_t frame = 0; frame < press.frames; ++frame) {
            playback.fate = stepper.step(playback.body, press.keys);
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
