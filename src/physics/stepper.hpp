#pragma once

#include "physics/choices.hpp"
#include "physics/mover_step.hpp"

namespace tilec {

enum class Fate : std::uint8_t { alive, at_goal, hurt, off_the_map };

constexpr bool is_dead(Fate fate) {
    return fate == Fate::hurt || fate == Fate::off_the_map;
}

// Moves one real body, a frame at a time. A body that has broken blocks must stay with the stepper that moved it.
class Stepper {
public:
    explicit Stepper(const World& world) : world_{world}, surroundings_{world}, movers_{world} {}

    Fate step(Body& body, Buttons buttons);

    // The coins that the body touched in the last step.
    std::span<const std::uint32_t> coins() const { return coins_; }

    // One set of buttons for each thing that the body can do in its next frame. Valid until the next call.
    std::span<const Buttons> choices(const Body& body);

    bool has_broken(const Body& body, std::uint32_t mover) const { return movers_.is_broken(body, mover); }

    // What the last step cost, in the units of the search's budget.
    std::int64_t work() const { return 1 + static_cast<std::int64_t>(surroundings_.size() / 8); }

private:
    void list_choices(const Platformer& platformer, Body body);
    void list_choices(const TopDown& top_down, const Body& body);
    void add_directions(Buttons others);

    const World& world_;
    Surroundings surroundings_;
    MoverStep movers_;
    Choices choices_;
    std::vector<std::uint32_t> coins_;
    std::vector<Buttons> buttons_;
};

}  // namespace tilec
