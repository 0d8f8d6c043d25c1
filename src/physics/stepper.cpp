#include "physics/stepper.hpp"

#include "physics/frame.hpp"

namespace tilec {
namespace {

// The driver of a frame for one body and one set of buttons; see PlatformerFrame. It takes the body into its view, and
// brings it back when the frame ends.
class OneBody {
public:
    struct Bodies {
        Body& body;
    };

    OneBody(const World& world, Surroundings& surroundings, MoverStep& movers, Body& body, Buttons buttons,
            std::vector<std::uint32_t>& coins)
        : world_{world}, movers_{movers}, body_{body}, buttons_{buttons}, coins_{coins} {
        mirror_if_flipped(body, world.player.height);
        near_ = surroundings.around(world.covered(body.position()), body);
    }

    Fate step(const Platformer& platformer) {
        Bodies one{body_};
        PlatformerFrame{world_, platformer, *this}.run(one);
        return fate_;
    }

    Fate step(const TopDown& /*top_down*/) {
        Bodies one{body_};
        carry(one, [&](Bodies& /*one*/, bool /*is_riding*/) {
            Probe probe;
            const Footing footing = feel(world_, near_, body_, probe);
            if (footing.killer) return die(*footing.killer);
            const Intent intent{.has_grip = true};
            const auto go = [&](Length& speed, int direction, Length push, auto move) {
                const Length own = steer_across(*footing.player, speed, direction, intent);
                const Piece* met = move(own + push);
                speed = met ? 0 : kept_speed(world_, *footing.player, body_, own);
                return survives(met);
            };
            if (!go(body_.vx, axis(buttons_, button::left, button::right), footing.push.x,
                    [&](Length dx) { return move_x(world_, near_, body_, dx, probe); }) ||
                !go(body_.vy, axis(buttons_, button::up, button::down), footing.push.y,
                    [&](Length dy) { return move_y(world_, near_, body_, dy, true, probe); }))
                return;
            const Touch touched = touch(world_, near_, body_, probe);
            if (survives(touched.killer)) finish(one, {footing, intent}, touched);
        });
        return fate_;
    }

    Pieces near() const { return near_; }
    static constexpr bool may_be_obstructed() { return false; }

    template <class Phase, class Then>
    void split(Bodies& one, Phase&& phase, Then&& then) {
        Probe probe;
        then(one, phase(body_, probe));
    }

    template <class Phase, class Then>
    void classify(Bodies& one, Phase&& phase, Then&& then) {
        split(one, phase, then);
    }

    template <class Then>
    void carry(Bodies& one, Then&& then) {
        bool is_riding = false;
        if (!world_.movers.empty()) {
            const MoverStep::Result result = movers_.advance(near_, body_);
            if (result.killer) return die(*result.killer);
            near_ = movers_.present();
            is_riding = result.is_riding;
        }
        then(one, is_riding);
    }

    template <class Then>
    void steer(Bodies& one, const Footing& footing, Then&& then) {
        Controller controller{static_cast<Controller::Bits>(buttons_ | Controller::before(body_.held))};
        const Intent intent = tilec::steer(body_, controller, footing);
        const Length speed =
            steer_across(*footing.player, body_.vx, axis(buttons_, button::left, button::right), intent);
        body_.held = buttons_ & world_.abilities.edge_buttons;
        body_.vx = kept_speed(world_, *footing.player, body_, speed);
        then(one, footing, intent, Range{speed, speed});
    }

    template <class Then>
    void move_across(Bodies& one, Range dx, Then&& then) {
        Probe probe;
        const Piece* wall = move_x(world_, near_, body_, dx.low, probe);
        if (wall) body_.vx = 0;
        if (survives(wall)) then(one);
    }

    template <class Then>
    Length meet_movers(const Bodies& /*one*/, Length dy, const Move& move, Then&& /*then*/) const {
        return move.intent.through ? dy : movers_.room_to_fall(body_, dy);
    }

    void die(const Piece& killer) {
        fate_ = killer.kind == PieceKind::outside ? Fate::off_the_map : Fate::hurt;
        mirror_if_flipped(body_, world_.player.height);
    }

    void finish(Bodies& /*one*/, const Move& move, const Touch& touched) {
        fate_ = touched.at_goal ? Fate::at_goal : Fate::alive;
        for (const Piece& piece : world_.coins.empty() ? Pieces{} : near_)
            if (piece.effect() == Effect::collect && piece.box.overlaps(world_.box_of(body_)))
                coins_.push_back(piece.index);
        if (!world_.movers.empty()) movers_.break_blocks(body_, move);
        mirror_if_flipped(body_, world_.player.height);
        react(world_, body_, move.intent, touched);
    }

private:
    bool survives(const Piece* met) {
        if (met && met->kills()) die(*met);
        return !is_dead(fate_);
    }

    const World& world_;
    MoverStep& movers_;
    Body& body_;
    Buttons buttons_;
    std::vector<std::uint32_t>& coins_;
    Pieces near_;
    Fate fate_ = Fate::alive;
};

}  // namespace

Fate Stepper::step(Body& body, Buttons buttons) {
    coins_.clear();
    OneBody driver{world_, surroundings_, movers_, body, buttons, coins_};
    return std::visit([&](const auto& movement) { return driver.step(movement); }, world_.movement);
}

std::span<const Buttons> Stepper::choices(const Body& body) {
    buttons_.clear();
    std::visit([&](const auto& movement) { list_choices(movement, body); }, world_.movement);
    return buttons_;
}

void Stepper::list_choices(const Platformer& platformer, Body body) {
    OneBody driver{world_, surroundings_, movers_, body, button::none, coins_};
    OneBody::Bodies one{body};
    PlatformerFrame{world_, platformer, driver}.begin(one, [&](OneBody::Bodies& /*one*/, const Footing& footing) {
        for (const Choice& choice : choices_.of_body(world_, body, footing)) {
            if (choice.intent.direction != 0 || choice.body.is_dashing()) buttons_.push_back(choice.buttons);
            else add_directions(choice.buttons & ~(button::dash | button::left | button::right));  // Or it would dash.
        }
    });
}

void Stepper::list_choices(const TopDown& /*top_down*/, const Body& /*body*/) {
    for (const Buttons vertical : {button::up, button::down, button::none}) add_directions(vertical);
}

void Stepper::add_directions(Buttons others) {
    for (const Buttons across : {button::none, button::left, button::right}) buttons_.push_back(others | across);
}

}  // namespace tilec
