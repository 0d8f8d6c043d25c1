#pragma once

#include "physics/world.hpp"

namespace tilec {

enum class Fate : std::uint8_t { alive, at_goal, hurt, off_the_map };

constexpr bool is_dead(Fate fate) {
    return fate >= Fate::hurt;
}

// The rules of movement, one frame at a time. docs/physics.md states them.
class Stepper {
public:
    explicit Stepper(const World& world) : world_{world}, surroundings_{world} {}

    Fate step(Body& body, Keys keys);
    // The coins that the body touched in the last step.
    std::span<const std::uint32_t> coins() const { return coins_; }

    // One set of keys for each thing that the body can do in its next frame. Valid until the next call.
    std::span<const Keys> choices(const Body& body);

    // What the last step cost, in the units of the search's budget.
    std::int64_t work() const { return 1 + static_cast<std::int64_t>(surroundings_.size() / 8); }

private:
    const World& world_;
    Surroundings surroundings_;
    std::vector<std::uint32_t> coins_;
    std::vector<Keys> choices_;
};

}  // namespace tilec
