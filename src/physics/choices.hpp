#pragma once

#include "physics/steer.hpp"

namespace tilec {

// One thing that a platformer's body can do in a frame, apart from running left or right.
struct Choice {
    Buttons buttons = button::none;
    Body body;  // After steering.
    Intent intent;
};

// Lists the distinct results of steering. It tries every button that the steering asks about, so a new move needs no
// entry here.
class Choices {
public:
    // For a real body, which knows which buttons were down in the frame before.
    std::span<const Choice> of_body(const World& world, const Body& body, const Footing& footing) {
        return list({body, footing, world.abilities.edge_buttons}, Controller::before(body.held),
                    Controller::before(0xff));
    }

    // For a bound, which forgets that and so tries both cases.
    std::span<const Choice> of_any_history(const Body& body, const Footing& footing) {
        return list({body, footing, button::none}, 0, 0);
    }

private:
    struct Question {
        const Body& body;
        const Footing& footing;
        Buttons remembered;
    };

    std::span<const Choice> list(const Question& question, Controller::Bits down, Controller::Bits decided) {
        choices_.clear();
        explore(question, down, decided);
        return choices_;
    }

    // Steers with the undecided buttons up, and then once more with each of them down that was asked about.
    void explore(const Question& question, Controller::Bits down, Controller::Bits decided) {
        Controller controller{down};
        Choice choice{static_cast<Buttons>(down), question.body};
        choice.intent = steer(choice.body, controller, question.footing);
        choice.body.held = controller.down_among(question.remembered);
        const auto is_same = [&](const Choice& old) { return old.body == choice.body && old.intent == choice.intent; };
        if (std::ranges::none_of(choices_, is_same)) choices_.push_back(choice);
        while (const auto open = static_cast<Controller::Bits>(controller.asked() & ~decided)) {
            const Controller::Bits next = std::bit_floor(open);
            decided |= next;
            explore(question, down | next, decided);
        }
    }

    std::vector<Choice> choices_;
};

}  // namespace tilec
